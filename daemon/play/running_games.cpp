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
  if (held_.contains({lease.game_id, lease.seat})) {
    return nullptr;  // A later login overtook this one.
  }
  log_event(
      LogLevel::info, "game_opened",
      {{"game", lease.game_id},
       {"player", opened.game.sitter()},
       {"mode", opened.game.setup.mode},
       {"how", (lease.is_for_seat() ? lease.seat_token : lease.token) == 1 ? "begun" : "resumed"}});
  auto game = std::make_shared<LiveGame>(
      workers, archive_.sandbox(), std::move(opened.game), std::move(opened.options),
      std::make_unique<DatabaseStore>(workers, journal_, node_, metrics_, guests_, lease),
      [this, lease] { on_game_closed(lease); });
  game->heed(overload_);
  if (opened.blitz) {
    game->play_against_clock(loop_, *opened.blitz, opened.is_takeover);
  }
  if (lease.is_for_seat()) {
    game->on_committed([this, lease](std::uint32_t first_event, const protocol::Log& events) {
      for (const HeldGame& other :
           events.empty() ? std::vector<HeldGame>() : seats_of(lease.game_id)) {
        if (other.lease.seat != lease.seat) {
          other.game->hear(first_event, events);
        }
      }
    });
  }
  held_[{lease.game_id, lease.seat}] = {.lease = lease, .game = game};
  metrics_.games_held.set(std::ssize(held_));
  return game;
}

void RunningGames::on_lease_taken(const sql::Lease& lease, GameExit reason) {
  for (const HeldGame& held : seats_of(lease.game_id)) {
    if (held.lease.token < lease.token ||
        (held.lease.seat == lease.seat && held.lease.seat_token < lease.seat_token)) {
      held.game->evict(reason);
    }
  }
}

void RunningGames::on_party_moved(std::int64_t game_id, std::uint32_t event_count) {
  for (const HeldGame& held : seats_of(game_id)) {
    held.game->note_log_length(event_count);
  }
}

std::vector<RunningGames::HeldGame> RunningGames::seats_of(std::int64_t game_id) const {
  std::vector<HeldGame> seats;
  for (auto held = held_.lower_bound({game_id, 0});
       held != held_.end() && held->first.first == game_id; ++held) {
    seats.push_back(held->second);
  }
  return seats;
}

void RunningGames::on_game_closed(const sql::Lease& lease) {
  // The game's code is still on the stack, so it is destroyed later, from the loop.
  loop_.post([game = held_.at({lease.game_id, lease.seat}).game] {});
  held_.erase({lease.game_id, lease.seat});
  metrics_.games_held.set(std::ssize(held_));
}

bool RunningGames::has_game_of(const std::string& player) const {
  return std::ranges::any_of(
      held_, [&](const auto& held) { return held.second.game->so_far().sitter() == player; });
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
