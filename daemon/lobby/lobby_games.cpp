// How a lobby hands its terminal to a game, and takes it back.

#include <algorithm>

#include "daemon/accounts/social.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/guests/hosting/recorded_games.hpp"
#include "daemon/lobby/lobby.hpp"
#include "daemon/lobby/pages/games/party_pages.hpp"
#include "daemon/lobby/pages/games/waiting_page.hpp"
#include "daemon/lobby/pages/guests/guest_play_page.hpp"
#include "daemon/lobby/pages/viewing/chat_page.hpp"
#include "daemon/lobby/pages/viewing/game_page.hpp"
#include "daemon/rulesets/retiring.hpp"
#include "sql/store/backups/rewinding.hpp"

namespace gloam::daemon {

// A tournament's clock may be running, so its entrants do not wait. Nor does a player whose last
// connection has died unnoticed.
void Lobby::play(const PlayRequest& request) {
  if (!request.with.empty()) {
    open(gathering_page(*this, parts_.pages.viewing.archive, parts_.limiter, request));
    return;
  }
  if (!request.tournament.empty() || !parts_.line.must_wait(caller_.account->id) ||
      parts_.games.has_game_of(caller_.account->name)) {
    start_game(request);
    return;
  }
  open<WaitingPage>(parts_.line, [this, request] {
    if (phase_ == Phase::browsing) {
      drop_pages_above(pages_.size() - 1);
      start_game(request);
    }
  });
}

void Lobby::keep_place_in_line() {
  if (has_place_in_line_ && caller_.account) {
    parts_.line.note_playing(caller_.account->id);
  }
}

void Lobby::start_game(const PlayRequest& request) {
  has_place_in_line_ = request.tournament.empty();
  keep_place_in_line();
  const GuestCatalogue& guests = parts_.pages.viewing.catalogue;
  if (const GuestEntry* const entry =
          request.tournament.empty() ? guests.find(request.mode) : nullptr) {
    if (request.seed_text) {
      fail_request({entry->title + " takes no --seed here", true});
    } else {
      start_guest_game(*entry);
    }
    return;
  }
  const bool is_unknown = std::ranges::count(parts_.pages.viewing.archive.current().all_modes(),
                                             lower_case(request.mode)) == 0;
  if (is_unknown && request.tournament.empty() && guests.is_off(request.mode)) {
    fail_request({"that game is out of order here; the server's log says why"});
    return;
  }
  open_in_engine(request);
}

// A hosted game that runs here needs no database.
void Lobby::start_guest_game(const GuestEntry& entry) {
  const auto host = [this, &entry] {
    open<GuestPlayPage>(parts_.pages.guests, parts_.limiter, entry);
    note_place(entry.name, entry.name);
    alert_followers();
  };
  if (parts_.pages.guests.is_running(*caller_.account, entry)) {
    host();
    return;
  }
  phase_ = Phase::waiting;
  workers().during(lifetime_).run(
      Lane::opening,
      [&catalogue = parts_.pages.viewing.catalogue, &entry,
       player = *caller_.account](sql::Connection& database) {
        return recorded_game_for(database, catalogue, entry, player);
      },
      lifetime_.guard([this, host, &entry](const std::optional<Engine>& guest) {
        if (phase_ == Phase::gone) {
          return;
        }
        if (guest) {
          open_in_engine({.mode = entry.name, .guest = guest});
          return;
        }
        phase_ = Phase::browsing;
        host();
        if (entry.is_recorded) {
          say("This game is not recorded: a crash can cost turns, and its result is not verified.");
        }
        proceed();
      }),
      lifetime_.guard([this](const Failure& failure) { fail_request(failure); }));
}

void Lobby::open_in_engine(PlayRequest request) {
  const GuestCatalogue& guests = parts_.pages.viewing.catalogue;
  request.has_room_for_guest =
      parts_.games.guest_count_without(caller_.account->name) < guests.settings().guests_running;
  phase_ = Phase::waiting;
  drop_pages_above(is_direct_request() ? 0 : 1);
  parts_.games.open(
      workers().during(lifetime_), *caller_.account, request,
      lifetime_.guard([this](const std::shared_ptr<LiveGame>& game) { on_game_opened(game); }),
      lifetime_.guard([this, &guests](Failure failure) {
        std::vector<std::string> others = guests.names();
        const CurrentRules rules = parts_.pages.viewing.archive.current();
        for (const CurrentRules& other : rules.others) {
          std::ranges::move(other.engine.modes(), std::back_inserter(others));
        }
        if (failure.message.starts_with("there is no mode") && !others.empty()) {
          failure.message += "; other games: " + joined(others, ", ");
        }
        fail_request(failure);
      }));
}

void Lobby::alert_followers() {
  workers().during(lifetime_).run(
      Lane::lists,
      [player = *caller_.account](sql::Connection& database) {
        tell_followers(database, player);
        return true;
      },
      [](bool) {}, [](const Failure&) {});
}

void Lobby::on_game_opened(const std::shared_ptr<LiveGame>& game) {
  if (phase_ == Phase::gone) {
    return;
  }
  phase_ = Phase::playing;
  message_.clear();
  game->on_chat_key([this] {
    phase_ = Phase::browsing;
    terminal_.hand_to(*this);
    open<ChatPage>(parts_.limiter, overlay_->feed(), nullptr);
    proceed();
  });
  note_place(std::to_string(game->id()),
             game->so_far().engine.is_guest() ? game->so_far().setup.mode : "gloam");
  game->attach(terminal_, [this](GameExit exit) { on_game_exit(exit); });
  overlay_.emplace(*this, parts_.pages.viewing.feeds, game);
  alert_followers();
  workers().during(lifetime_).run(
      Lane::lists,
      [id = game->id()](sql::Connection& database) {
        return sql::was_unranked_by_restore(database, id)
                   ? "This game is unranked, as the server was restored from a backup."
                   : retirement_notice(database, id);
      },
      lifetime_.guard([this](const std::string& notice) {
        if (!notice.empty() && phase_ == Phase::playing) {
          tell(notice);
        }
      }),
      [](const Failure&) {});
}

void Lobby::on_game_exit(GameExit exit) {
  const std::int64_t id = overlay_->game().id();
  const std::string receipt = overlay_->game().receipt();
  if (phase_ == Phase::browsing) {
    drop_pages_above(pages_.size() - 1);  // The top page is the chat.
  }
  overlay_.reset();
  keep_place_in_line();
  has_place_in_line_ = false;
  load_options();  // The player may have changed them in the game.
  phase_ = Phase::browsing;
  terminal_.hand_to(*this);
  if (!dismissal_.empty()) {
    disconnect(1, dismissal_ + (exit == GameExit::left ? " Your game is saved." : ""));
  } else if (exit == GameExit::ended) {
    if (pages_.empty()) {
      farewell_ = "Game " + std::to_string(id) + " is over." +
                  (receipt.empty() ? "" : " Ledger receipt: " + receipt);
    }
    open<GamePage>(parts_.pages.viewing, id);
  } else if (exit == GameExit::called_off) {
    while (terminal_.next_key()) {  // These keys were meant for the game.
    }
    farewell_ = pages_.empty() ? describe(exit) : farewell_;
    say(describe(exit));
    open<GamePage>(parts_.pages.viewing, id, true);
  } else if (pages_.empty()) {
    disconnect(exit == GameExit::engine_failed ? 2 : 0, describe(exit));
  } else {
    // Keys meant for the game must not start it again, and take it back from the new login.
    while (exit != GameExit::left && terminal_.next_key()) {
    }
    say(describe(exit));
    refresh();
  }
  proceed();
}

}  // namespace gloam::daemon
