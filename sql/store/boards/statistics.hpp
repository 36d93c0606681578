#pragma once

#include "sql/store/boards/boards.hpp"

namespace gloam::sql {

/// Verified, ranked games that have something in common.
struct GroupTotals {
  std::string name;
  std::int64_t games = 0;
  std::int64_t wins = 0;
  std::int64_t deaths = 0;
};

struct PlaceKiller {
  std::string place;
  std::string killer;
  std::int64_t deaths = 0;
};

struct Statistics {
  GroupTotals all;
  /// These two have the most deaths first.
  std::vector<GroupTotals> killers;
  std::vector<GroupTotals> places;
  /// Games by the greatest depth that they reached, shallowest first.
  std::vector<GroupTotals> depths;
  /// These two have the most games first.
  std::vector<GroupTotals> backgrounds;
  std::vector<GroupTotals> peoples;
  /// The three worst killers of each place.
  std::vector<PlaceKiller> place_killers;
};

/// An empty mode means all.
Statistics statistics_of(Connection& database, const std::string& mode, bool is_for_bots);

/// A player's ranked games of one mode.
struct ModeRecord {
  std::string mode;
  /// Counts every game that has a verdict, including those given up and those rejected.
  std::int64_t games = 0;
  std::int64_t wins = 0;
  std::int64_t deaths = 0;
  std::int64_t given_up = 0;
  std::int64_t best_score = 0;
  std::int64_t best_game = 0;
  std::int64_t turns = 0;
  std::int64_t play_seconds = 0;
  std::int64_t longest_streak = 0;
  std::int64_t running_streak = 0;
};

struct Profile {
  std::int64_t joined_at = 0;
  /// The most played mode comes first.
  std::vector<ModeRecord> modes;
};

Profile profile_of(Connection& database, const Account& account);

}  // namespace gloam::sql
