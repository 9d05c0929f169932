// usage: client HOST:PORT ID
// Prints the ids of the tracks that sound most like one, through generated stubs.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	akinv1 "example.test/client/akin/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
)

func main() {
	plain := grpc.WithTransportCredentials(insecure.NewCredentials())
	connection, err := grpc.NewClient(os.Args[1], plain, grpc.WithNoProxy())
	if err != nil {
		log.Fatal(err)
	}
	seed := &akinv1.Seed{Source: &akinv1.Seed_TrackId{TrackId: os.Args[2]}}
	request := &akinv1.FindSimilarRequest{Seeds: []*akinv1.Seed{seed}}
	answer, err := akinv1.NewSearchClient(connection).FindSimilar(context.Background(), request)
	if err != nil {
		log.Fatal(err)
	}
	for _, match := range answer.GetMatches() {
		fmt.Println(match.GetTrack().GetId())
	}
}
