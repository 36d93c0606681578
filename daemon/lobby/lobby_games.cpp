// How a lobby hands its terminal to a game, and takes it back.

#include <algorithm>

#include "daemon/lobby/lobby.hpp"
#include "daemon/lobby/pages/chat_page.hpp"
#include "daemon/lobby/pages/game_page.hpp"
#include "daemon/lobby/pages/guests/guest_play_page.hpp"
#include "daemon/rulesets/retiring.hpp"
#include "daemon/system/text.hpp"
#include "sql/store/restoring/rewinding.hpp"

namespace gloam::daemon {

void Lobby::play(const PlayRequest& request) {
  const Repertoire& guests = services_.guests.repertoire();
  if (const GuestEntry* const entry = guests.find(request.mode)) {
    if (request.seed_text) {
      turn_back({entry->title + " takes no --seed here", true});
    } else {
      open<GuestPlayPage>(*entry);
    }
    return;
  }
  const bool is_unknown =
      std::ranges::count(services_.archive.current().engine.modes(), lower_case(request.mode)) == 0;
  if (is_unknown && guests.is_off(request.mode)) {
    turn_back({"that game is out of order here; the server's log says why"});
    return;
  }
  doing_ = Doing::waiting;
  drop_pages_above(is_errand() ? 0 : 1);
  services_.hall.open(
      workers().during(lifetime_), *caller_.account, request,
      lifetime_.guard([this](const std::shared_ptr<LiveGame>& game) { on_game_opened(game); }),
      lifetime_.guard([this, &guests](Failure failure) {
        if (failure.message.starts_with("there is no mode") && !guests.names().empty()) {
          failure.message += "; other games: " + joined(guests.names(), ", ");
        }
        turn_back(failure);
      }));
}

void Lobby::on_game_opened(const std::shared_ptr<LiveGame>& game) {
  if (doing_ == Doing::gone) {
    return;
  }
  doing_ = Doing::playing;
  message_.clear();
  game->on_talk([this] {
    doing_ = Doing::browsing;
    terminal_.hand_to(*this);
    open<ChatPage>(seat_->stage(), nullptr);
    proceed();
  });
  game->attach(terminal_, [this](GameExit exit) { on_game_exit(exit); });
  seat_.emplace(*this, game);
  workers().during(lifetime_).run(
      Lane::lists,
      [id = game->id()](sql::Connection& database) {
        return sql::was_unranked_by_restore(database, id)
                   ? "This game is unranked, as the server was restored from a backup."
                   : retirement_notice(database, id);
      },
      lifetime_.guard([this](const std::string& notice) {
        if (!notice.empty() && doing_ == Doing::playing) {
          tell(notice);
        }
      }),
      [](const Failure&) {});
}

void Lobby::on_game_exit(GameExit exit) {
  const std::int64_t id = seat_->game().id();
  const std::string receipt = seat_->game().receipt();
  if (doing_ == Doing::browsing) {
    drop_pages_above(pages_.size() - 1);  // the chat
  }
  seat_.reset();
  load_options();  // they are changed in the game
  doing_ = Doing::browsing;
  terminal_.hand_to(*this);
  if (!dismissal_.empty()) {
    hang_up(1, dismissal_ + (exit == GameExit::left ? " Your game is saved." : ""));
  } else if (exit == GameExit::ended) {
    if (pages_.empty()) {
      farewell_ = "Game " + std::to_string(id) + " is over." +
                  (receipt.empty() ? "" : " Ledger receipt: " + receipt);
    }
    open<GamePage>(id);
  } else if (exit == GameExit::called_off) {
    while (terminal_.next_key()) {  // meant for the game
    }
    farewell_ = pages_.empty() ? describe(exit) : farewell_;
    say(describe(exit));
    open<GamePage>(id, true);
  } else if (pages_.empty()) {
    hang_up(exit == GameExit::engine_failed ? 2 : 0, describe(exit));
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
