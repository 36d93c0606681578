#include "daemon/lobby/pages/watch_page.hpp"

#include <algorithm>

#include "daemon/accounts/social.hpp"
#include "daemon/games/secrecy.hpp"
#include "daemon/lobby/chat.hpp"
#include "daemon/lobby/look.hpp"
#include "daemon/lobby/pages/chat_page.hpp"
#include "daemon/lobby/pages/game_page.hpp"
#include "daemon/system/text.hpp"
#include "daemon/watching/fetched_game.hpp"

namespace gloam::daemon {

using namespace std::chrono_literals;

namespace {

/// How late this watcher may see the game, if not at once. Throws Refusal.
std::optional<std::chrono::seconds> delay_for_watcher(sql::Connection& database,
                                                      const std::optional<sql::Account>& watcher,
                                                      const WatchPage::Sought& game) {
  check_may_watch(database, watcher, game.player);
  const auto withholding = sql::withholding_of(database, game.game_id, watcher);
  if (!withholding || withholding->may_see) {
    return std::nullopt;
  }
  if (!withholding->screen_delay) {
    throw Refusal(why_withheld(*withholding));
  }
  return withholding->screen_delay;
}

}  // namespace

WatchPage::WatchPage(Visit& visit, std::optional<Sought> sought)
    : Page(visit),
      is_surfing_(!sought),
      sought_(std::move(sought)),
      clock_(visit.services().loop),
      resize_timer_(visit.services().loop) {}

void WatchPage::on_shown() {
  is_chatting_ = false;
  if (is_turned_away_) {
    visit().go_back();
    return;
  }
  if (const auto sought = std::exchange(sought_, std::nullopt); sought && sought->game_id == 0) {
    find_game_of(sought->player);
  } else if (sought) {
    ask_to_watch(*sought);
  }
  tick();
}

// For surfing, for chat to fade, and because a tournament can be amended or close.
void WatchPage::tick() {
  note_stop();
  if (is_surfing_ && !is_busy() && !is_chatting_ && !rewound_) {
    surf();
  }
  if (stage_ && stage_->is_withheld() && !is_busy()) {
    ask_to_watch({stage_->player(), stage_->game_id()});
  }
  clock_.start(is_surfing_ ? 1s : 5s, [this] {
    tick();
    visit().proceed();
  });
}

// A game gets some seconds, and then a rival must be clearly better, or nobody could follow.
void WatchPage::surf() {
  std::erase_if(closed_games_, [](const auto& entry) { return Clock::now() - entry.second > 30s; });
  const auto programme = visit().services().theatre.programme();
  const std::int64_t current = stage_ ? stage_->game_id() : 0;
  const Billing* rival = nullptr;
  for (std::size_t place = 0; rival == nullptr && place < programme->games().size(); ++place) {
    const Billing& game = programme->at(Programme::Order::drama, place);
    rival = game.id == current || closed_games_.contains(game.id) ? nullptr : &game;
  }
  bool is_outdone = false;
  // The list can hear of a death before the stage does. So a game that still moves is kept if it
  // has gone from the list, and a fall in its drama counts only the second time.
  if (const Billing* const game = programme->find(current)) {
    const std::int64_t drama = drama_of(*game);
    const std::int64_t before = std::exchange(last_drama_, drama);
    is_outdone = rival != nullptr && Clock::now() - seated_at_ > 5s &&
                 drama_of(*rival) > std::max(drama, before) + 10;
  }
  if (rival != nullptr && (is_moving() ? is_outdone : !is_showing_end())) {
    ask_to_watch({rival->player, rival->id});
  }
}

bool WatchPage::is_showing_end() const {
  return stage_ && !is_moving() && (!stop_shown_at_ || Clock::now() - *stop_shown_at_ < 4s);
}

// The viewing engine can be well behind the stage, so the time runs from its last picture.
void WatchPage::note_stop() {
  if (!stage_ || is_moving() || stage_->scene() != stop_shown_) {
    stop_shown_at_.reset();
  }
  if (stage_ && !is_moving() && !stop_shown_at_ && (!viewer_ || viewer_->has_arrived())) {
    stop_shown_ = stage_->scene();
    stop_shown_at_ = Clock::now();
  }
}

void WatchPage::find_game_of(const std::string& player) {
  fetch(
      [player, node_id = visit().services().theatre.node_id()](sql::Connection& database) {
        auto games = sql::games_in_play_of(database, printable(player), node_id);
        // The answer must not tell whether a private player is here.
        if (const auto account = sql::find_account(database, printable(player));
            account && account->refuses_watchers) {
          check_may_watch(database, std::nullopt, player);
        }
        if (games.empty()) {
          throw Refusal(in_quotes(player) + " is not playing now");
        }
        return games;
      },
      [this](std::vector<sql::GameInPlay> games) {
        visit().services().theatre.freshen(games);
        const auto latest = std::ranges::min_element(games, {}, [](const sql::GameInPlay& game) {
          return std::pair(game.idle_seconds, -game.id);
        });
        ask_to_watch({latest->player, latest->id});
      });
}

void WatchPage::ask_to_watch(const Sought& game) {
  asked_game_ = game.game_id;
  const auto fetched = visit().services().theatre.to_fetch(game.game_id);
  fetch(
      fetched ? Lane::downloads : Lane::lists,
      [watcher = visit().account(), game, fetched](sql::Connection& database) {
        if (fetched) {
          delay_for_watcher(database, watcher, game);  // and again, since a long log takes time
          fetched->fetch(database);
        }
        return delay_for_watcher(database, watcher, game);
      },
      [this, game, fetched](std::optional<std::chrono::seconds> delay) {
        if (is_showing_end() && stage_->game_id() != game.game_id) {
          return;  // it ended while this was asked
        }
        Theatre& theatre = visit().services().theatre;
        const auto asked = sql::is_sitting(game.game_id)
                               ? theatre.guest_stages().stage_of(-game.game_id, game.player)
                               : theatre.stage_of(game.game_id, fetched.get());
        if (!asked) {
          ask_to_watch(game);  // its stage closed meanwhile
        } else if (const auto allowed = asked->with_delay(delay); allowed != stage_) {
          take_seat(allowed);
        }
      });
}

void WatchPage::on_failure(const Failure& failure) {
  if (stage_ && stage_->game_id() == asked_game_) {
    leave_stage();
  }
  closed_games_[asked_game_] = Clock::now();
  if (!is_surfing_) {
    Page::on_failure(failure);
    is_turned_away_ = true;
    visit().go_back_to(*this);
  } else if (!stage_) {
    if (is_chatting_) {
      visit().go_back_to(*this);
    }
    // At once, since a whole tournament's games may refuse before one does not.
    clock_.start(0ms, [this] { tick(); });
  }
}

void WatchPage::take_seat(const std::shared_ptr<Stage>& stage) {
  leave_stage();
  stage_ = stage;
  touched_at_ = seated_at_ = Clock::now();
  stop_shown_at_.reset();
  stage_->join(*this, Stage::Role::watcher, visit().account() ? visit().account()->name : "",
               visit().caller().peer.household());
  if (is_chatting_) {
    visit().go_back_to(*this);  // that was the chat of the other stage
  }
  look();
}

void WatchPage::leave_stage() {
  rewound_.reset();
  rewind_ticket_.reset();
  viewer_.reset();
  if (const auto stage = std::exchange(stage_, nullptr)) {
    stage->leave(*this);
  }
}

// A row is kept for the bar if the game can spare one.
void WatchPage::look() {
  if (guest_stage() != nullptr) {
    panel_.clear();
    corner_ = {};
    return;
  }
  protocol::Size size = visit().size();
  size.rows -= size.rows > protocol::standard_size.rows ? 1 : 0;
  viewer_ = log_stage()->look(*this, workers(), size, panel_);
}

void WatchPage::on_resize() {
  if (rewound_) {
    rewound_->resize(visit().size());
  }
  // A window that is being dragged passes through many sizes, and each could start an engine.
  resize_timer_.start(250ms, [this] {
    try {
      const LoopShare::Charge charge(visit().loop_share());
      if (stage_) {
        look();
      }
    } catch (const Refusal& refusal) {
      Page::on_failure({refusal.what()});
    }
    visit().proceed();
  });
}

void WatchPage::on_stage_changed() {
  note_stop();
  visit().proceed();
}

void WatchPage::on_committed(const protocol::Log& events) {
  if (rewound_) {
    rewound_->feed(events);
  }
}

void WatchPage::rewind() {
  const auto log = std::make_shared<const std::string>(log_stage()->so_far().encoded_log);

  fetch(
      Lane::downloads, [log](sql::Connection&) { return Timeline(*log); },
      [this, log, stage = std::weak_ptr(stage_),
       ticket = visit().services().gate.admit_viewer(workers().requester(), Gate::Viewing::extra)](
          Timeline timeline) {
        if (stage_ && stage.lock() == stage_) {
          const std::string_view now = log_stage()->so_far().encoded_log;
          timeline.append(protocol::decode_events(now.substr(log->size())));
          rewind_ticket_ = ticket;
          open_rewind(std::move(timeline));
        }
      });
}

void WatchPage::open_rewind(Timeline timeline) {
  const Services& services = visit().services();

  rewound_.emplace(
      services.loop, services.archive.sandbox(), log_stage()->so_far(), visit().size(),
      Playback::Options{.is_live = true},
      [this] {
        // It cannot be destroyed from its own callback.
        clock_.start(0ms, [this] {
          end_rewind_if_wished();
          tick();
          visit().proceed();
        });
      },
      std::move(timeline));
  rewound_->share_time(workers());
}

void WatchPage::end_rewind_if_wished() {
  if (rewound_ && rewound_->take_wish() != Playback::Wish::stay) {
    rewound_.reset();
    rewind_ticket_.reset();
  }
}

void WatchPage::on_key(protocol::Key key) {
  const char character = protocol::ascii(key);
  touched_at_ = Clock::now();
  if (rewound_) {
    rewound_->on_key(key);
    end_rewind_if_wished();
  } else if (look::means_back(key) && panel_.empty()) {
    visit().go_back();
  } else if (!stage_ || (guest_stage() != nullptr && take_guest_key(key))) {
    return;
  } else if (character == 'c' || character == 'i' || look::means_back(key)) {
    const std::string panel = character == 'c' ? "sheet" : character == 'i' ? "pack" : "";
    panel_ = panel == panel_ ? "" : panel;
    look();
  } else if (character == 'r' || key == protocol::Key::left) {
    rewind();
  } else if (character == 's') {
    is_surfing_ = !is_surfing_;
    tick();
  } else if (character == 'd' && stage_->scene() == Stage::Scene::over) {
    visit().open<GamePage>(stage_->game_id());
  } else if (character == 't' || key == protocol::Key::enter) {
    if (!visit().account()) {
      throw Refusal("to chat, first register or log in");
    }
    is_chatting_ = true;
    visit().open<ChatPage>(stage_, this);
  }
}

void WatchPage::draw(protocol::Screen& screen) {
  if (look::asks_for_room(screen)) {
    return;
  }
  if (rewound_) {
    rewound_->draw(screen);
    return;
  }
  if (!stage_) {
    look::draw_frame(screen, is_surfing_ ? "Channel-surfing" : "Watch a game", "q: back");
    screen.write(look::margin, look::first_row, is_surfing_ ? "Waiting for somebody to play." : "",
                 look::plain);
    return;
  }
  if (const GuestStage* const guest = guest_stage()) {
    look::paste_part(screen, guest->screen(), corner_);
  } else if (viewer_ && viewer_->has_frame()) {
    look::paste(screen, viewer_->screen());
  }
  draw_bar(screen);
}

std::string WatchPage::bar_text() const {
  if (guest_stage() != nullptr) {
    return guest_bar_text();
  }
  const auto delay = stage_->delay();
  const std::string late = delay ? "DELAYED " + delay_text(*delay) + ' ' : "";
  if (stage_->scene() == Stage::Scene::over) {
    return late + (delay ? "Game over." : "Game over. d:dump") + " r:rewind t:chat q:back";
  }
  if (stage_->scene() == Stage::Scene::left) {
    return late + (delay ? "The player has left." : "The player has left. r:rewind") +
           " t:chat q:back";
  }
  if (delay) {
    return late + "c:sheet i:pack r:rewind t:chat q:back";
  }
  return std::string(is_surfing_ ? "SURF" : "LIVE") +
         " c:sheet i:pack r:rewind t:chat s:surf q:back";
}

void WatchPage::draw_bar(protocol::Screen& screen) const {
  // The part of the top row that is map, in a game of the standard size.
  constexpr std::size_t columns = 54;
  const GuestStage* const guest = guest_stage();
  const bool has_own_row =
      screen.size().rows >
      (guest != nullptr ? guest->screen().size() : protocol::standard_size).rows;
  // Panels and the ending have their titles on the top row, and leave the last one free.
  const bool is_below = has_own_row || !panel_.empty() || stage_->scene() == Stage::Scene::over;
  const std::string bar =
      ' ' + bar_text() + ' ' +
      (has_own_row ? "  Watching: " + std::to_string(stage_->watcher_count()) + ' ' : "");
  // A guest game needs every row, so there the bar comes only for a while after a key.
  if (guest == nullptr) {
    screen.write(0, is_below ? screen.size().rows - 1 : 0, bar, look::chosen);
  } else if (has_own_row || !is_moving() || Clock::now() - touched_at_ < 4s) {
    screen.write(screen.size().columns - static_cast<int>(bar.size()),
                 has_own_row ? screen.size().rows - 1 : 1, bar, look::chosen);
  }
  int row = has_own_row ? 0 : 1;
  for (const std::string& line : chat_rows(*stage_, visit(), chat_fade_time, columns - 2,
                                           is_chatting_ || !panel_.empty() ? 0 : 3)) {
    screen.write(0, row++, ' ' + line + ' ', look::talk);
  }
}

}  // namespace gloam::daemon
