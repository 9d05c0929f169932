#pragma once

#include "client/command_line.h"

// Each command is defined in the file of its name.

namespace akin {

void add_backup(CommandLine& commands);
void add_check(CommandLine& commands);
void add_compare(CommandLine& commands);
void add_describe(CommandLine& commands);
void add_duplicates(CommandLine& commands);
void add_eval(CommandLine& commands);
void add_export(CommandLine& commands);
void add_extract(CommandLine& commands);
void add_identify(CommandLine& commands);
void add_index(CommandLine& commands);
void add_merge(CommandLine& commands);
void add_neighbors(CommandLine& commands);
void add_playlist(CommandLine& commands);
void add_learn(CommandLine& commands);
void add_styles(CommandLine& commands);
void add_refit(CommandLine& commands);
void add_remove(CommandLine& commands);
void add_serve(CommandLine& commands);
void add_similar(CommandLine& commands);
void add_status(CommandLine& commands);
void add_tracks(CommandLine& commands);
void add_update(CommandLine& commands);
void add_upkeep(CommandLine& commands);
void add_versions(CommandLine& commands);
void add_watch(CommandLine& commands);

}  // namespace akin
