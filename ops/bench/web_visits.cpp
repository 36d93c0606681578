#include "ops/bench/web_visits.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "daemon/system/text.hpp"
#include "web-scoreboard/site/list_queries.hpp"

namespace gloam::ops {

WebVisits::WebVisits(std::span<const sql::SampleGame> samples, std::int64_t game_count)
    : samples_(samples), game_count_(game_count) {}

std::vector<WebVisits::Kind> WebVisits::kinds() {
  const auto game = [this] { return std::to_string(1 + below(game_count_)); };
  const auto tallied = [this] { return web::Query({{"mode", maybe(sample().mode)}}); };
  const std::string veteran = std::string("/players/") + sql::synthetic_veteran;
  return {
      {"front", [] { return "/"; }},
      {"watch", [] { return "/watch"; }},
      {"scores", [this] { return board().link("/scores"); }},
      {"scores_deep", [this] { return deep_in_board(board()).link("/scores"); }},
      {"filtered", [this] { return filtered_board().link("/scores"); }},
      {"filtered_deep", [this] { return deep_in_board(filtered_board()).link("/scores"); }},
      {"stats", [tallied] { return tallied().link("/stats"); }},
      {"player", [this] { return "/players/" + player(); }},
      {"veteran", [veteran] { return std::string(veteran); }},
      {"veteran_deep",
       [this, veteran] {
         return web::Query({{"cursor", web::cursor_text({.id = 1000 + below(50'000)})}})
             .link(veteran);
       }},
      {"game", [game] { return "/games/" + game(); }},
      {"games", [] { return "/games"; }},
      {"games_deep", [this] { return deep_in_games().link("/games"); }},
      {"search_facts", [this] { return search_by_facts().link("/games"); }},
      {"search_words", [this] { return search_by_words().link("/games"); }},
      {"search_phrase", [this] { return search_by_phrase().link("/games"); }},
      {"api_scores", [this] { return filtered_board().link("/api/v1/scores"); }},
      {"api_scores_deep",
       [this] { return deep_in_board(filtered_board()).link("/api/v1/scores"); }},
      {"api_games", [] { return "/api/v1/games"; }},
      {"api_games_deep", [this] { return deep_in_games().link("/api/v1/games"); }},
      {"api_search", [this] { return search_by_words().link("/api/v1/games"); }},
      {"api_game", [game] { return "/api/v1/games/" + game(); }},
      {"api_player",
       [this] {
         return "/api/v1/players/" + one_of({player(), sql::synthetic_veteran});
       }},
      {"api_stats", [tallied] { return tallied().link("/api/v1/stats"); }},
      {"wins_feed", [] { return "/wins.atom"; }},
  };
}

std::int64_t WebVisits::below(std::int64_t limit) {
  return static_cast<std::int64_t>(random_()) % limit;
}

std::string WebVisits::one_of(const std::vector<std::string>& values) {
  return values[below(std::ssize(values))];
}

std::string WebVisits::maybe(const std::string& value) { return one_of({value, ""}); }

const sql::SampleGame& WebVisits::sample() { return samples_[below(std::ssize(samples_))]; }

std::string WebVisits::fact(const char* name) {
  return std::string(sample().ending.result.text(name));
}

std::string WebVisits::player() {
  return "player" + std::to_string(1 + below(sql::synthetic_player_count));
}

std::vector<std::string> WebVisits::words_in_a_row(std::size_t count) {
  const std::string& dump = sample().ending.dump;
  std::vector<std::string> words;
  const auto is_letter = [](unsigned char character) { return std::isalnum(character) != 0; };
  for (auto at = dump.begin(); (at = std::find_if(at, dump.end(), is_letter)) != dump.end();) {
    const auto end = std::find_if_not(at, dump.end(), is_letter);
    words.emplace_back(std::exchange(at, end), end);
  }
  const auto first = words.begin() + below(static_cast<std::int64_t>(words.size() - count));
  return {first, first + static_cast<std::ptrdiff_t>(count)};
}

web::Query WebVisits::board() {
  return web::Query(
      {{"by", one_of({"score", "turns", "time", "streak"})}, {"mode", maybe(sample().mode)}});
}

// Periods and rulesets are drawn apart, so many of these boards are short or empty.
web::Query WebVisits::filtered_board() {
  const std::int64_t era = below(sql::synthetic_ruleset_count);
  const std::tm date = fmt::gmtime(std::time(nullptr) - below(1095) * 86'400);
  const web::Query::Entries filters{
      {"background", fact("background")},
      {"people", fact("people")},
      {"ruleset", one_of({fmt::format("ruleset{}", era), fmt::format("0.{}", era / 3)})},
      {"period", one_of({"day", "week", "month", "year", fmt::format("{:%Y}", date),
                         fmt::format("{:%Y-%m}", date)})},
      {"bots", maybe("true")}};
  web::Query query = board();
  for (const auto& [name, value] : filters) {
    query = query.with(name, maybe(value));
  }
  return query;
}

// Where some game stands, which is on average halfway down.
web::Query WebVisits::deep_in_board(const web::Query& query) {
  const std::string by = query.text("by");
  const protocol::Fields& result = sample().ending.result;
  const std::int64_t value = by == "streak" ? 2 : result.number(by == "time" ? "keys" : by);
  return query.with("cursor", web::cursor_text({value, below(game_count_), game_count_ / 2}));
}

web::Query WebVisits::deep_in_games() {
  return web::Query({{"cursor", web::cursor_text({.id = 1000 + below(game_count_ / 2)})}});
}

web::Query WebVisits::search_by_facts() {
  return web::Query({{"player", maybe(one_of({player(), sql::synthetic_veteran}))},
                     {"mode", maybe(sample().mode)},
                     {"killer", maybe(fact("killer"))},
                     {"place", maybe(fact("place"))},
                     {"outcome", maybe(fact("outcome"))}});
}

// From different dumps, so that no game may have them all.
web::Query WebVisits::search_by_words() {
  std::string text;
  for (std::int64_t count = 1 + below(4); count > 0; --count) {
    text += words_in_a_row(1).front() + ' ';
  }
  return (below(2) == 0 ? search_by_facts() : web::Query()).with("q", text);
}

// Backwards, the words are in many dumps and the phrase in none, which is the most work.
web::Query WebVisits::search_by_phrase() {
  std::vector<std::string> words = words_in_a_row(2 + below(2));
  if (below(2) == 0) {
    std::ranges::reverse(words);
  }
  return web::Query({{"q", '"' + daemon::joined(words, " ") + '"'}});
}

}  // namespace gloam::ops
