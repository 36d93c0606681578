#include "daemon/lobby/pages/viewing/watch_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "daemon/accounts/accounts.hpp"
#include "daemon/accounts/social.hpp"
#include "daemon/base/system/durations.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/lobby/frame/chat.hpp"
#include "daemon/lobby/frame/style.hpp"
#include "daemon/lobby/pages/viewing/chat_page.hpp"
#include "daemon/lobby/pages/viewing/game_page.hpp"
#include "daemon/lobby/pages/viewing/replay_page.hpp"
#include "game/protocol/log/party.hpp"

namespace gloam::daemon {

using namespace std::chrono_literals;

WatchPage::WatchPage(Session& session, const ViewingParts& viewing, std::optional<Target> target)
    : Page(session),
      viewing_(viewing),
      is_surfing_(!target),
      target_(std::move(target)),
      clock_(session.loop()),
      resize_timer_(session.loop()) {}

void WatchPage::on_shown() {
  is_covered_ = false;
  if (is_refused_) {
    session().go_back();
    return;
  }
  if (const auto target = std::exchange(target_, std::nullopt); target && target->game) {
    subscribe({target->player, *target->game});
  } else if (target) {
    find_game_of(target->player);
  }
  tick();
}

// Lets the surfer change games, and redraws so that old chat fades.
void WatchPage::tick() {
  note_presence();
  if (is_surfing_ && !is_busy() && !is_covered_ && !rewound_) {
    const auto list = viewing_.lister.list();
    if (const LiveRow* const game = surfer_.choose(*list, feed())) {
      subscribe({game->player, game->id});
    }
  }
  clock_.start(is_surfing_ ? 1s : 5s, [this] {
    tick();
    session().proceed();
  });
}

void WatchPage::note_presence() {
  if (feed() != nullptr) {
    surfer_.note_presence(feed()->presence(), !picture_ || picture_->has_arrived());
  }
}

void WatchPage::find_game_of(const std::string& player) {
  asked_player_ = player;
  fetch(
      [player, node_id = viewing_.lister.node_id()](sql::Connection& database) {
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
        viewing_.lister.update_from_feeds(games);
        const auto latest = std::ranges::max_element(games, {}, [](const sql::GameInPlay& game) {
          return std::pair(-game.idle_seconds, game.id);
        });
        subscribe({latest->player, latest->id});
      });
}

void WatchPage::subscribe(Subscription::Game game) {
  const sql::LiveId id = game.id;
  asked_ = std::make_unique<Subscription>(
      viewing_.feeds, workers(), session().account(), LiveFeed::Role::watcher, std::move(game),
      Subscription::Callbacks{
          .on_state = [this, id] { handle_event([&] { on_subscription_changed(id); }); },
          .on_change =
              [this] {
                note_presence();
                session().proceed();
              },
          .on_committed =
              [this, id](const protocol::Log& events) {
                if (rewound_ && watched_->game().id == id) {
                  rewound_->feed(events);
                }
              }});
}

void WatchPage::on_subscription_changed(sql::LiveId game) {
  using enum Subscription::State;
  if (asked_ && asked_->game().id == game) {
    auto answered = std::move(asked_);
    if (surfer_.is_showing_stop(feed())) {
      return;  // The game on the screen stopped meanwhile.
    }
    if (answered->state() != open && watched_) {
      surfer_.note_refusal(game);
      return;
    }
    watched_ = std::move(answered);
  }
  drop_pictures();
  if (watched_->state() == open) {
    touched_at_ = Clock::now();
    surfer_.note_new_game();
    const std::vector<std::string> players = feed()->players();
    seat_ = static_cast<int>(
        (std::ranges::find(players, lower_case(asked_player_), lower_case) - players.begin()) %
        std::ssize(players));
    if (is_covered_) {
      session().go_back_to(*this);  // The open page belonged to the previous feed.
    }
    ask_for_picture();
  } else if (watched_->state() != opening) {
    on_failure(Failure(watched_->failure()));
  }
}

void WatchPage::on_failure(const Failure& failure) {
  drop_pictures();
  if (const auto refused = std::move(watched_)) {
    surfer_.note_refusal(refused->game().id);
  }
  if (!is_surfing_) {
    Page::on_failure(failure);
    is_refused_ = true;
    session().go_back_to(*this);
    return;
  }
  if (is_covered_) {
    session().go_back_to(*this);
  }
  // The next game is tried at once, since all of a tournament's games may refuse the watcher.
  clock_.start(0ms, [this] { tick(); });
}

void WatchPage::drop_pictures() {
  rewound_.reset();
  rewind_ticket_.reset();
  picture_.reset();
  viewport_ = {};
}

void WatchPage::ask_for_picture() {
  if (is_guest()) {
    panel_.clear();
  }
  picture_ = watched_->picture(
      {ReplayPlayer::picture_size(session().size()), protocol::PanelChoice{seat_, panel_}.text()});
}

void WatchPage::on_resize() {
  if (rewound_) {
    rewound_->resize(session().size());
  }
  // A window that is being dragged passes through many sizes, and each could start an engine.
  resize_timer_.start(250ms, [this] {
    try {
      const LoopShare::Charge charge(session().loop_share());
      if (feed() != nullptr) {
        ask_for_picture();
      }
    } catch (const Refusal& refusal) {
      Page::on_failure({refusal.what()});
    }
    session().proceed();
  });
}

void WatchPage::rewind() {
  if (!has_log()) {
    is_covered_ = true;
    session().open<ReplayPage>(viewing_, feed()->id().game, ReplayPage::Start::end);
    return;
  }
  fetch(
      Lane::downloads,
      [game = std::make_shared<GameSoFar>(*feed()->log())](sql::Connection&) {
        return TimedGame(std::move(*game));
      },
      [this, asked = std::weak_ptr(watched_->feed()),
       ticket = viewing_.limiter.admit_viewer(workers().requester(), Limiter::Viewing::extra)](
          TimedGame game) {
        if (feed() != nullptr && asked.lock().get() == feed()) {
          rewind_ticket_ = ticket;
          open_rewind(std::move(game));
        }
      });
}

void WatchPage::open_rewind(TimedGame game) {
  constexpr int steps_back = 50;
  // More may have been committed while the timeline was made.
  const std::string_view log = feed()->log()->encoded_log;
  game.timeline.append(protocol::decode_events(log.substr(game.game.encoded_log.size())));
  game.game = *feed()->log();
  const int start = game.timeline.length() - steps_back;
  auto source =
      std::make_unique<LogSource>(session().loop(), viewing_.archive.sandbox(), std::move(game),
                                  ReplayPlayer::picture_size(session().size()), start);
  source->viewer().share_time(workers());
  rewound_.emplace(session().loop(), std::move(source), ReplayPlayer::Options{.is_live = true},
                   [this] {
                     // The ReplayPlayer must not be destroyed from its own callback.
                     clock_.start(0ms, [this] {
                       end_rewind_if_asked();
                       tick();
                       session().proceed();
                     });
                   });
}

void WatchPage::end_rewind_if_asked() {
  if (rewound_ && rewound_->take_action() != ReplayPlayer::Action::stay) {
    rewound_.reset();
    rewind_ticket_.reset();
  }
}

void WatchPage::on_key(protocol::Key key) {
  const char character = protocol::ascii(key);
  touched_at_ = Clock::now();
  if (rewound_) {
    rewound_->on_key(key);
    end_rewind_if_asked();
  } else if (style::means_back(key) && (panel_.empty() || feed() == nullptr)) {
    session().go_back();
  } else if (feed() == nullptr || (is_guest() && viewport_.pan(key))) {
    return;
  } else if (character == 'c' || character == 'i' || style::means_back(key)) {
    const std::string panel = character == 'c' ? "sheet" : character == 'i' ? "pack" : "";
    panel_ = panel == panel_ ? "" : panel;
    ask_for_picture();
  } else if (character >= '1' && character - '1' < std::ssize(feed()->players())) {
    seat_ = character - '1';
    ask_for_picture();
  } else if (character == 'r' || key == protocol::Key::left) {
    rewind();
  } else if (character == 's') {
    is_surfing_ = !is_surfing_;
    tick();
  } else if (character == 'd' && has_log() && feed()->presence() == Presence::over) {
    session().open<GamePage>(viewing_, feed()->id().game.number);
  } else if (character == 't' || key == protocol::Key::enter) {
    if (!session().account()) {
      throw Refusal("to chat, first register or log in");
    }
    is_covered_ = true;
    session().open<ChatPage>(viewing_.limiter, watched_->feed(), this);
  }
}

void WatchPage::draw(protocol::Screen& screen) {
  if (style::warn_if_too_small(screen)) {
    return;
  }
  if (rewound_) {
    rewound_->draw(screen);
    return;
  }
  if (!picture_) {
    style::draw_frame(screen, is_surfing_ ? "Channel-surfing" : "Watch a game", "q: back");
    screen.write(style::margin, style::first_row,
                 is_surfing_ ? "Waiting for somebody to play." : "", style::plain);
    return;
  }
  if (picture_->has_frame()) {
    viewport_.draw(screen, picture_->screen());
  }
  if (!is_guest()) {
    screen.cursor.reset();
  }
  draw_bar(screen);
}

std::pair<std::string, std::string> WatchPage::hints_and_caption() {
  if (!watched_ || !watched_->feed()) {
    return {};
  }
  constexpr int any_width = 400;
  return {
      std::string("t: chat  ") + (is_guest() ? "" : "c: sheet  i: pack  ") + "r: rewind  q: back",
      joined(chat_rows(*feed(), session(), chat_fade_time, any_width, 3), " / ")};
}

std::string WatchPage::bar_text() const {
  const auto delay = feed()->delay();
  const std::string late = delay ? "DELAYED " + exact_duration(*delay) + ' ' : "";
  if (feed()->presence() == Presence::over) {
    const char* const ending = !has_log() ? "The game has stopped."
                               : delay    ? "Game over."
                                          : "Game over. d:dump";
    return late + ending + " r:rewind t:chat q:back";
  }
  if (feed()->presence() == Presence::left) {
    return late + (delay ? "The player has left." : "The player has left. r:rewind") +
           " t:chat q:back";
  }
  if (delay) {
    return late + "c:sheet i:pack r:rewind t:chat q:back";
  }
  const auto [columns, rows] = picture_->screen().size();
  const bool fits = columns <= session().size().columns && rows <= session().size().rows;
  const std::size_t seats = feed()->players().size();
  const std::string looking = seats > 1     ? fmt::format("1-{}:eyes c i ", seats)
                              : !is_guest() ? "c:sheet i:pack "
                              : fits        ? ""
                                            : fmt::format("{}x{} arrows:pan ", columns, rows);
  return fmt::format("{} {}r:rewind t:chat s:surf q:back", is_surfing_ ? "SURF" : "LIVE", looking);
}

void WatchPage::draw_bar(protocol::Screen& screen) const {
  // The part of the top row that is map, in a game of the standard size.
  constexpr std::size_t columns = 54;
  const bool has_own_row =
      screen.size().rows > (!is_guest() ? protocol::standard_size : picture_->screen().size()).rows;
  // Panels and the ending have their titles on the top row, and leave the last one free.
  const bool is_below = has_own_row || !panel_.empty() || feed()->presence() == Presence::over;
  const std::string bar =
      ' ' + bar_text() + ' ' +
      (has_own_row ? "  Watching: " + std::to_string(feed()->watcher_count()) + ' ' : "");
  // A guest game needs every row, so there the bar comes only for a while after a key.
  if (!is_guest()) {
    screen.write(0, is_below ? screen.size().rows - 1 : 0, bar, style::chosen);
  } else if (has_own_row || !is_moving() || Clock::now() - touched_at_ < 4s) {
    screen.write(screen.size().columns - static_cast<int>(bar.size()),
                 has_own_row ? screen.size().rows - 1 : 1, bar, style::chosen);
  }
  int row = has_own_row ? 0 : 1;
  for (const std::string& line : chat_rows(*feed(), session(), chat_fade_time, columns - 2,
                                           is_covered_ || !panel_.empty() ? 0 : 3)) {
    screen.write(0, row++, ' ' + line + ' ', style::talk);
  }
}

}  // namespace gloam::daemon
