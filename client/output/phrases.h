#pragma once

#include <string>

// Values as people read them.

namespace akin {

namespace v1 {
class Match;
class Passage;
class Track;
}  // namespace v1

/// As in "3:07" and "1:02:45".
std::string clock_time(double seconds);

/// As in "0:40-1:05".
std::string range_of(double start_seconds, double length_seconds);

/// In whole beats a minute; empty if there is no pulse.
std::string tempo_of(const v1::Track& track);

/// As in "0:40-1:05 is the seed from 0:12, +3 semitones, 1.08x tempo".
std::string describe(const v1::Passage& passage);

/// As in "same music". Empty if nothing was found, or sought.
std::string verdict_of(const v1::Match& match);

}  // namespace akin
