#pragma once

#include "common/fingerprint/analysis.h"

// Analyses as blocks, for workers' messages and for part files, so a change here is a change of the
// part format. Each reader throws `corrupt`.

namespace akin {

/// Of a network, these carry only the manifest. `weights_file` says where its weights are.
void add_settings(BlockWriter& writer, const AnalysisSettings& settings);
AnalysisSettings read_settings(const BlockReader& reader,
                               const std::filesystem::path& weights_file = {});

Bytes encode(const Tags& tags);
Tags decode_tags(ByteView bytes);

void add_cue_entries(BlockWriter& writer, const CueEntries& entries);
CueEntries read_cue_entries(const BlockReader& reader);

Bytes encode(const Analysis& analysis);
Analysis decode_analysis(ByteView bytes);

Bytes encode(const FileAnalysis& file);
FileAnalysis decode_file_analysis(ByteView bytes);

}  // namespace akin
