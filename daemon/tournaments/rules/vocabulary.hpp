#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace gloam::daemon {

// The words of a tournament's file, each list in the order of its enumeration.

inline constexpr auto scoring_words =
    std::to_array<std::string_view>({"best game", "sum of best", "fewest turns", "streak",
                                     "most wins", "most different", "trophy points"});
inline constexpr auto tie_break_words = std::to_array<std::string_view>(
    {"score", "turns", "real time", "wins", "fewer games", "earlier"});
inline constexpr auto award_words = std::to_array<std::string_view>({"first", "rare", "all"});
inline constexpr auto outcome_words =
    std::to_array<std::string_view>({"won", "died", "quit", "ended"});

/// The fields of a result that a deed names by keys of their own.
inline constexpr auto result_keys = std::to_array<std::string_view>(
    {"role", "race", "gender", "align", "god", "conducts", "achievements", "cause"});

inline constexpr std::int64_t seconds_in_a_day = 86'400;

inline constexpr std::string_view decimal_digits = "0123456789";
inline constexpr std::string_view small_letters = "abcdefghijklmnopqrstuvwxyz";

/// Whether it has only ASCII letters, digits and these others.
inline bool is_alphanumeric_or(std::string_view text, std::string_view others) {
  return std::ranges::all_of(text, [&](char each) {
    return (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z') ||
           (each >= '0' && each <= '9') || others.find(each) != std::string_view::npos;
  });
}

}  // namespace gloam::daemon
