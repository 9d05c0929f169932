// The API's messages as JSON. `npm run lint` generates what this imports from proto/akin/v1.

/** In an answer, bytes are base 64, and only an `optional` field is taken to be ever absent. */
type Received<T> = T extends Uint8Array ? string :
  T extends object ? { [Field in keyof T]: Received<Exclude<T[Field], undefined>> } : T;

/** In a request, any field may be left out. */
type Sent<T> = T extends Uint8Array ? string :
  T extends (infer Item)[] ? Sent<Item>[] :
  T extends object ? { [Field in keyof T]?: Sent<T[Field]> } : T;

type CallsOf<Name extends string, Service> = {
  [Method in keyof Service & string as `${Name}/${Method}`]:
    Service[Method] extends (request: infer Request) => Promise<infer Response> ?
      { request: Sent<Request>; answer: Received<Response> } : never;
};

/** By a name such as "Search/FindSimilar". */
type Calls = CallsOf<"Search", import("protos/search").Search> &
  CallsOf<"Catalog", import("protos/catalog").Catalog>;

type Seed = Sent<import("protos/seed").Seed>;
type Status = Received<import("protos/catalog").Status>;
type Audition = Received<import("protos/compare").Audition>;
type CompareResponse = Received<import("protos/compare").CompareResponse>;
type Facet = Received<import("protos/compare").Facet>;
type Picture = Received<import("protos/compare").Picture>;
type Portrait = Received<import("protos/compare").Portrait>;
type Stretch = Received<import("protos/compare").Stretch>;
type Play = Received<import("protos/identify").Play>;
type MapPoint = Received<import("protos/map").MapPoint>;
type Preview = Received<import("protos/preview").Preview>;
type Group = Received<import("protos/search").Group>;
type Match = Received<import("protos/search").Match>;
type Passage = Received<import("protos/seed").Passage>;
type GetStylesResponse = Received<import("protos/styles").GetStylesResponse>;
type Track = Received<import("protos/track").Track>;
