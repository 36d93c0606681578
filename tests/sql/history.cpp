#include "tests/sql/history.hpp"

#include <algorithm>

#include "sql/store/database/schema.hpp"
#include "sql/store/games/verdicts.hpp"

namespace gloam::sql {

History::History() { migrate(database); }

Account History::account(const std::string& name) {
  add_account(database, name, {});
  return find_account(database, name).value();
}

std::int64_t History::begin(const std::string& player, const protocol::Setup& setup) {
  return add_game(database, account(player), setup, {.version = setup.ruleset.substr(0, 1)})
      .value();
}

std::int64_t History::end(std::int64_t game, const protocol::Ending& ending) {
  end_game(database, take_lease(database, game, 1).value().lease, ending);
  return game;
}

std::int64_t History::play(const std::string& player, const protocol::Fields& result,
                           const std::string& dump) {
  const std::int64_t game = end(begin(player), {result, dump});
  record_verdict(database, game, "verified", "");
  return game;
}

void History::set_bot(const std::string& player, bool is_bot) {
  Account changed = account(player);
  changed.is_bot = is_bot;
  save_flags(database, changed);
}

std::vector<std::int64_t> History::end_random_games(int count) {
  std::vector<std::int64_t> ids;
  for (int index = 0; index < count; ++index) {
    const std::string outcome = one_of({"won", "won", "won", "won", "died", "died", "quit"});
    const protocol::Fields result{
        {"outcome", outcome},
        {"score", std::to_string(random() % 40)},
        {"turns", std::to_string(random() % 40)},
        {"depth", one_of({"1", "2", "10"})},
        {"killer", outcome == "died" ? one_of({"cave rat", "ogre", "widow", "Keeper"}) : ""},
        {"place", one_of({"the Mines", "the Web"})},
        {"background", one_of({"Poacher", "Poacher", "Poacher", "Smith"})},
        {"people", random() % 80 == 0 ? "Fenfolk" : "Delver"}};
    const protocol::Setup setup{.mode = one_of({"sprint", "sprint", "descent"}),
                                .ruleset = one_of({"1a", "1a", "1a", "1b", "2a"}),
                                .seed_text = random() % 10 == 0 ? "practice" : ""};
    const std::string dump = one_of({"A red moth.", "A moth, red.", "A dust moth."});
    ids.push_back(end(begin(one_of({"ada", "bob", "cy"}), setup), {result, dump}));
    database.run("update games set ended_at = to_timestamp($2), play_seconds = $3 where id = $1",
                 {ids.back(), 1 + random() % 999'999, random() % 40});
  }
  return ids;
}

GameList History::all_games() {
  GameList games = recent_games(database, 1'000'000);
  std::ranges::reverse(games);
  return games;
}

std::vector<std::int64_t> ids_of(const GameList& games) {
  std::vector<std::int64_t> ids(games.size());
  std::ranges::transform(games, ids.begin(), &GameSummary::id);
  return ids;
}

}  // namespace gloam::sql
