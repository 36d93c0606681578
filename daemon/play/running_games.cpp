#include "daemon/play/running_games.hpp"

#include "daemon/base/metrics/metrics.hpp"
#include "daemon/play/database_store.hpp"

namespace gloam::daemon {

RunningGames::RunningGames(Loop& loop, EngineArchive& archive, Journal& journal, Node& node,
                           Metrics& metrics, Overload& overload, const Limiter& limiter,
                           GuestUpkeep guests)
    : loop_(loop),
      archive_(archive),
      limiter_(limiter),
      guests_(std::move(guests)),
      journal_(journal),
      node_(node),
      metrics_(metrics),
      overload_(overload) {}

void RunningGames::open(const Workers& workers, const sql::Account& account,
                        const PlayRequest& request,
                        std::function<void(const std::shared_ptr<LiveGame>&)> opened,
                        const OnFailure& failed) {
  workers.run(
      Lane::opening,
      [this, account, request](sql::Connection& database) {
        const Limits& limits = limiter_.limits();
        OpenedGame found =
            open_game(database, archive_, {limits.game_starts_per_hour, limits.storage_mib},
                      node_.id(), account, request);
        if (found.game.engine.is_guest()) {
          found.game.opening_events = guests_.opening_events(database, found.game);
        }
        return found;
      },
      [this, workers, opened = std::move(opened), failed](OpenedGame found) {
        // A game's own work is finished even if its player goes.
        Requester player = workers.requester();
        player.gone = {};
        const auto game = hold(workers.on_behalf_of(player), std::move(found));
        if (!game) {
          failed({.message = "another login has taken over your game", .is_refusal = true});
          return;
        }
        opened(game);
        if (!game->is_attached()) {
          game->detach();
        }
      },
      failed);
}

std::shared_ptr<LiveGame> RunningGames::hold(const Workers& workers, OpenedGame opened) {
  const sql::Lease lease = opened.lease;
  on_lease_taken(lease);
  if (held_.contains(lease.game_id)) {
    return nullptr;  // A later login overtook this one.
  }
  log_event(LogLevel::info, "game_opened",
            {{"game", lease.game_id},
             {"player", opened.game.player()},
             {"mode", opened.game.setup.mode},
             {"how", lease.token == 1 ? "begun" : "resumed"}});
  auto game = std::make_shared<LiveGame>(
      workers, archive_.sandbox(), std::move(opened.game), std::move(opened.options),
      std::make_unique<DatabaseStore>(workers, journal_, node_, metrics_, guests_, lease),
      [this, lease] { on_game_closed(lease); });
  game->heed(overload_);
  if (opened.blitz) {
    game->play_against_clock(loop_, *opened.blitz, opened.is_takeover);
  }
  held_[lease.game_id] = {.token = lease.token, .game = game};
  metrics_.games_held.set(std::ssize(held_));
  return game;
}

void RunningGames::on_lease_taken(const sql::Lease& lease, GameExit reason) {
  const auto held = held_.find(lease.game_id);
  if (held != held_.end() && held->second.token < lease.token) {
    held->second.game->evict(reason);
  }
}

void RunningGames::on_game_closed(const sql::Lease& lease) {
  // The game's code is still on the stack, so it is destroyed later, from the loop.
  loop_.post([game = held_.at(lease.game_id).game] {});
  held_.erase(lease.game_id);
  metrics_.games_held.set(std::ssize(held_));
}

bool RunningGames::has_game_of(const std::string& player) const {
  return std::ranges::any_of(
      held_, [&](const auto& held) { return held.second.game->so_far().player() == player; });
}

std::int64_t RunningGames::guest_count_without(const std::string& player) const {
  return std::ranges::count_if(held_, [&](const auto& held) {
    const GameSoFar& game = held.second.game->so_far();
    return game.engine.is_guest() && game.player() != player;
  });
}

void RunningGames::stop_clocks() {
  for (const auto& [game_id, held] : held_) {
    held.game->stop_clock();
  }
}

}  // namespace gloam::daemon
