#include "daemon/lobby/pages/watch_page.hpp"

#include <algorithm>

#include "daemon/accounts/social.hpp"
#include "daemon/lobby/chat.hpp"
#include "daemon/lobby/look.hpp"
#include "daemon/lobby/pages/chat_page.hpp"
#include "daemon/lobby/pages/game_page.hpp"
#include "daemon/system/text.hpp"

namespace gloam::daemon {

using namespace std::chrono_literals;

WatchPage::WatchPage(Visit& visit, std::shared_ptr<Stage> stage)
    : Page(visit),
      is_surfing_(!stage),
      first_stage_(std::move(stage)),
      clock_(visit.services().loop) {}

void WatchPage::on_shown() {
  is_chatting_ = false;
  if (is_turned_away_) {
    visit().go_back();
    return;
  }
  if (first_stage_) {
    ask_to_watch(std::exchange(first_stage_, nullptr));
  }
  tick();
}

// For surfing, and for chat to fade.
void WatchPage::tick() {
  if (is_surfing_ && !is_busy() && !is_chatting_ && !rewound_) {
    surf();
  }
  clock_.start(is_surfing_ ? 1s : 5s, [this] {
    tick();
    visit().proceed();
  });
}

// A game gets some seconds, and then a rival must be clearly better, or nobody could follow.
void WatchPage::surf() {
  std::erase_if(closed_games_, [](const auto& entry) { return Clock::now() - entry.second > 10s; });
  auto rivals = visit().services().theatre.live_stages();
  std::erase_if(rivals, [&](const auto& stage) {
    return stage == stage_ || closed_games_.contains(stage->game().id());
  });
  const auto best =
      std::ranges::max_element(rivals, {}, [](const auto& stage) { return drama_of(*stage); });
  if (best == rivals.end()) {
    return;
  }
  const bool is_over =
      stage_ && !stage_->game().is_being_played() && stage_->game().idle_time() > 4s;
  if (!stage_ || is_over ||
      (Clock::now() - seated_at_ > 5s && drama_of(**best) > drama_of(*stage_) + 10)) {
    ask_to_watch(*best);
  }
}

void WatchPage::ask_to_watch(const std::shared_ptr<Stage>& stage) {
  asked_game_ = stage->game().id();
  fetch(
      [watcher = visit().account(), player = stage->player()](sql::Connection& database) {
        check_may_watch(database, watcher, player);
        return true;
      },
      [this, weak = std::weak_ptr(stage)](bool) {
        const auto allowed = weak.lock();
        if (!allowed) {
          throw Refusal("that game is no longer being played");
        }
        if (allowed != stage_) {
          take_seat(allowed);
        }
      });
}

void WatchPage::on_failure(const Failure& failure) {
  if (stage_ && stage_->game().id() == asked_game_) {
    leave_stage();
  }
  closed_games_[asked_game_] = Clock::now();
  if (!is_surfing_) {
    Page::on_failure(failure);
    is_turned_away_ = true;
    visit().go_back_to(*this);
  }
}

void WatchPage::take_seat(const std::shared_ptr<Stage>& stage) {
  leave_stage();
  stage_ = stage;
  seated_at_ = Clock::now();
  stage_->join(*this, Stage::Role::watcher, visit().account() ? visit().account()->name : "");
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
  protocol::Size size = visit().size();
  size.rows -= size.rows > protocol::standard_size.rows ? 1 : 0;
  viewer_ = stage_->look(*this, size, panel_);
}

void WatchPage::on_resize() {
  if (rewound_) {
    rewound_->resize(visit().size());
  }
  try {
    if (stage_) {
      look();
    }
  } catch (const Refusal& refusal) {
    Page::on_failure({refusal.what()});
  }
}

void WatchPage::on_stage_changed() { visit().proceed(); }

void WatchPage::on_committed(const protocol::Log& events) {
  if (rewound_) {
    rewound_->feed(events);
  }
}

void WatchPage::rewind() {
  const Services& services = visit().services();
  rewind_ticket_ = services.gate.admit_viewer();
  rewound_.emplace(services.loop, services.archive.sandbox(), stage_->game().so_far(),
                   visit().size(), Playback::Options{.is_live = true}, [this] {
                     // It cannot be destroyed from its own callback.
                     clock_.start(0ms, [this] {
                       end_rewind_if_wished();
                       tick();
                       visit().proceed();
                     });
                   });
}

void WatchPage::end_rewind_if_wished() {
  if (rewound_ && rewound_->take_wish() != Playback::Wish::stay) {
    rewound_.reset();
    rewind_ticket_.reset();
  }
}

void WatchPage::on_key(protocol::Key key) {
  const char character = protocol::ascii(key);
  if (rewound_) {
    rewound_->on_key(key);
    end_rewind_if_wished();
  } else if (look::means_back(key) && panel_.empty()) {
    visit().go_back();
  } else if (!stage_) {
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
  } else if (character == 'd' && stage_->game().has_ended()) {
    visit().open<GamePage>(stage_->game().id());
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
  if (viewer_ && viewer_->has_frame()) {
    look::paste(screen, viewer_->screen());
  }
  draw_bar(screen);
}

void WatchPage::draw_bar(protocol::Screen& screen) const {
  // The part of the top row that is map, in a game of the standard size.
  constexpr std::size_t columns = 54;
  const LiveGame& game = stage_->game();
  const std::string bar = game.has_ended() ? "Game over. d:dump r:rewind t:chat q:back"
                          : !game.is_attached()
                              ? "The player has left. r:rewind t:chat q:back"
                              : std::string(is_surfing_ ? "SURF" : "LIVE") +
                                    " c:sheet i:pack r:rewind t:chat s:surf q:back";
  const bool has_own_row = screen.size().rows > protocol::standard_size.rows;
  // Panels and the ending have their titles on the top row, and leave the last one free.
  const bool is_below = has_own_row || !panel_.empty() || game.has_ended();
  screen.write(
      0, is_below ? screen.size().rows - 1 : 0,
      ' ' + bar + ' ' +
          (has_own_row ? "  Watching: " + std::to_string(stage_->watcher_count()) + ' ' : ""),
      look::chosen);
  int row = has_own_row ? 0 : 1;
  for (const std::string& line : chat_rows(*stage_, visit().shuns(), chat_fade_time, columns - 2,
                                           is_chatting_ || !panel_.empty() ? 0 : 3)) {
    screen.write(0, row++, ' ' + line + ' ', look::talk);
  }
}

}  // namespace gloam::daemon
