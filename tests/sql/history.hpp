#pragma once

#include <random>

#include "sql/store/boards/boards.hpp"
#include "sql/store/games/key_log.hpp"
#include "tests/support/fixtures/cluster.hpp"

namespace gloam::sql {

/// A database in which games are played through the store, with no engine.
struct History {
  History();

  /// Adds the account if it is new.
  Account account(const std::string& name);
  std::int64_t begin(const std::string& player, const protocol::Setup& setup = {.mode = "sprint"});
  std::int64_t end(std::int64_t game, const protocol::Ending& ending);
  /// Stores a whole sprint, and marks it verified.
  std::int64_t play(const std::string& player, const protocol::Fields& result,
                    const std::string& dump = "");
  void set_bot(const std::string& player, bool is_bot);

  /// Adds ended games of every kind, with no verdicts. They end over the first 1,000,000 seconds of
  /// 1970.
  std::vector<std::int64_t> end_random_games(int count);
  /// The oldest game comes first.
  GameList all_games();

  template <typename Value>
  Value one_of(std::initializer_list<Value> values) {
    return values.begin()[random() % values.size()];
  }

  test::Cluster cluster;
  Connection database{cluster.url(), "set synchronous_commit = off"};
  Connection browser = browsing_connection(cluster.url());
  std::mt19937 random{6};
};

std::vector<std::int64_t> ids_of(const GameList& games);

/// Follows the cursors to the end. `read` takes a slice and gives a page.
template <typename Read>
auto all_pages(int most, const Read& read) {
  auto page = read(Slice{.most = most});
  auto items = page.items;
  while (page.next) {
    if (page.next->passed != std::ssize(items) || std::ssize(page.items) > most) {
      throw std::runtime_error("a page is too long, or miscounts those before it");
    }
    page = read(Slice{page.next, most});
    items.insert(items.end(), page.items.begin(), page.items.end());
  }
  return items;
}

}  // namespace gloam::sql
