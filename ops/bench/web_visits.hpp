#pragma once

#include <functional>
#include <random>

#include "sql/store/synthetic_games.hpp"
#include "web-scoreboard/http/query.hpp"

namespace gloam::ops {

/// Draws addresses to ask for, on a site that `sql::add_synthetic_games` has filled.
class WebVisits {
 public:
  struct Kind {
    const char* name;
    std::function<std::string()> draw;
  };

  WebVisits(std::span<const sql::SampleGame> samples, std::int64_t game_count);

  /// They refer to this object.
  std::vector<Kind> kinds();

 private:
  std::int64_t below(std::int64_t limit);
  std::string one_of(const std::vector<std::string>& values);
  /// Half of the time, and otherwise empty.
  std::string maybe(const std::string& value);
  const sql::SampleGame& sample();
  std::string fact(const char* name);
  std::string player();
  /// From anywhere in a dump.
  std::vector<std::string> words_in_a_row(std::size_t count);

  web::Query board();
  web::Query filtered_board();
  web::Query deep_in_board(const web::Query& query);
  web::Query deep_in_games();
  web::Query search_by_facts();
  web::Query search_by_words();
  web::Query search_by_phrase();

  std::span<const sql::SampleGame> samples_;
  std::int64_t game_count_;
  std::mt19937 random_;
};

}  // namespace gloam::ops
