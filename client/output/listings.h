#pragma once

#include "akin/v1/search.pb.h"
#include "client/output/text_table.h"
#include "server/api/api.h"

// The layouts that several commands share.

namespace akin {

void print_json(const Message& message);

TextTable track_table();
void add_track_row(TextTable& table, const v1::Track& track);

// Ranks go on from `rank`.
void print_matches(const google::protobuf::RepeatedPtrField<v1::Match>& matches, int rank);
void print_groups(const google::protobuf::RepeatedPtrField<v1::Match>& matches, int rank);

}  // namespace akin
