#include "tests/chaos/run/watcher.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>

#include "tests/chaos/run/ssh_terminal.hpp"
#include "tests/chaos/run/stored_game.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/web_scoreboard/watching_page.hpp"

namespace gloam::chaos {

Watcher::Watcher(const Deployment& deployment, std::string player, Way way, std::uint32_t seed)
    : deployment_(deployment),
      player_(std::move(player)),
      way_(way),
      database_(deployment.admin_url()) {
  thread_.start([this, dice = Dice(seed)](const std::stop_token& stop) mutable {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(Milliseconds(300))) {
      const std::size_t node = dice.below(Deployment::node_count);
      const int port = way_ == Way::web ? deployment_.web_port_of(node) : deployment_.port_of(node);
      try {
        if (port != 0) {
          way_ == Way::web ? watch_on_web(stop, port) : watch_in_terminal(stop, port);
        }
      } catch (const std::runtime_error&) {
        continue;  // The node or the database has gone.
      }
    }
  });
}

std::string Watcher::name() const {
  return fmt::format("the {} watcher of {}", way_ == Way::web ? "web" : "terminal", player_);
}

void Watcher::watch_in_terminal(const std::stop_token& stop, int port) {
  using test::operator+;
  // This is the player's oldest game that can be public. A game that nobody plays is not.
  const std::int64_t first_id = database_
                                    .run(R"(
    select coalesce(min(g.id) filter (where g.ended_at is null), max(g.id)) as id
    from games g join accounts a on a.id = g.account_id where a.name = $1)",
                                         {player_})
                                    .front()
                                    .number("id");
  SshTerminal line(deployment_.ssh("play", port) + test::Words{"watch", player_});
  const auto any_output = [](const std::string&) { return true; };
  for (int last_turn = -1; !stop.stop_requested() && !line.is_closed() &&
                           !test::contains(line.screen(), "Game over");) {
    // A screen that is half painted could show the digits of two turns.
    for (Milliseconds patience{100}; line.await(patience, any_output);) {
      patience = Milliseconds(10);
    }
    if (const int turn = test::turn_on(line.screen()); turn >= 0 && turn != last_turn) {
      note(stop, last_turn = turn, first_id, std::numeric_limits<std::int64_t>::max());
    }
  }
  refusal_count_ += test::contains(line.screen(), "cup-") && test::turn_on(line.screen()) < 0;
}

void Watcher::watch_on_web(const std::stop_token& stop, int port) {
  test::WatchingPage page(port, "/socket/watch/" + player_);
  const std::stop_callback disconnect(stop, [&] { page.socket().disconnect(); });
  for (std::pair<std::int64_t, int> last;; page.socket().send_text("seen")) {
    const nlohmann::json before = page.latest("screen");
    const Clock::time_point start = Clock::now();
    try {
      page.receive();
    } catch (const std::runtime_error&) {
      // The socket gives up after a minute, and a new one would hide that the old was stuck.
      if (Clock::now() - start > std::chrono::seconds(55)) {
        throw std::logic_error("its socket stayed open and fell silent");
      }
      return;
    }
    const nlohmann::json show = page.latest("show");
    if (show.is_null() || page.latest("screen") == before) {
      continue;
    }
    const std::pair now(show.at("game").get<std::int64_t>(), test::turn_on(page.screen()));
    if (now.second >= 0 && std::exchange(last, now) != now) {
      note(stop, now.second, now.first, now.first);
    }
  }
}

void Watcher::note(const std::stop_token& stop, int turn, std::int64_t first_id,
                   std::int64_t last_id) {
  while (!stop.stop_requested()) {
    try {
      SeenTurn seen_turn{turn};
      for (const sql::Row& row : database_.run(R"(
             select g.id, withheld(g) from games g join accounts a on a.id = g.account_id
             where a.name = $1 and g.id between $2 and $3)",
                                               {player_, first_id, last_id})) {
        if (const auto stored = read_stored_game(database_, row.number("id"))) {
          seen_turn.games.push_back(
              {row.number("id"), keys_in(stored->log).size(), row.flag("withheld")});
        }
      }
      seen_turns_.push_back(std::move(seen_turn));
      ++seen_turn_count_;
      return;
    } catch (const sql::DatabaseError&) {
      std::this_thread::sleep_for(Milliseconds(20));
    }
  }
}

Problems check_seen_turns(sql::Connection& database, const std::vector<SeenTurn>& seen_turns) {
  std::map<std::int64_t, std::vector<int>> turns_by_game;
  const auto committed_turn = [&](const SeenTurn::Game& game) {
    if (!turns_by_game.contains(game.id)) {
      const auto stored = read_stored_game(database, game.id);
      turns_by_game[game.id] =
          stored ? predict(stored->setup, keys_in(stored->log)).turns : std::vector{-1};
    }
    const std::vector<int>& turns = turns_by_game.at(game.id);
    return turns.at(std::min(game.committed_keys, turns.size() - 1));
  };
  Problems problems;
  for (const SeenTurn& seen_turn : seen_turns) {
    std::vector<SeenTurn::Game> games = seen_turn.games;
    const std::int64_t newest =
        games.empty() ? 0 : std::ranges::max(games, {}, &SeenTurn::Game::id).id;
    std::erase_if(games, [&](const auto& game) { return committed_turn(game) < seen_turn.turn; });
    if (std::ranges::all_of(games, &SeenTurn::Game::is_withheld)) {
      problems.push_back(fmt::format("game {}: a watcher saw turn {}, which was {}", newest,
                                     seen_turn.turn, games.empty() ? "not committed" : "withheld"));
    }
  }
  return problems;
}

}  // namespace gloam::chaos
