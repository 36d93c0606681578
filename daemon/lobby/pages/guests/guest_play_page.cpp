#include "daemon/lobby/pages/guests/guest_play_page.hpp"

#include "daemon/base/system/text.hpp"
#include "daemon/limits/limiter.hpp"
#include "daemon/lobby/frame/chat.hpp"
#include "daemon/lobby/frame/style.hpp"
#include "daemon/lobby/pages/viewing/chat_page.hpp"
#include "daemon/lobby/widgets/menu_page.hpp"
#include "daemon/terminal/guest_events.hpp"
#include "daemon/terminal/guest_picture.hpp"

namespace gloam::daemon {
namespace {

using namespace std::chrono_literals;

class PauseMenu : public MenuPage {
 public:
  PauseMenu(Session& session, Limiter& limiter, std::shared_ptr<GuestSitting> sitting)
      : MenuPage(session, sitting->feed()->title() + " waits"),
        limiter_(limiter),
        sitting_(std::move(sitting)) {}

 private:
  std::vector<Choice> choices() override {
    Session& lobby = session();
    return {{'b', "Back to the game", "", [&lobby] { lobby.go_back(); }},
            {'t', "Chat", std::to_string(sitting_->feed()->watcher_count()) + " watching",
             [&lobby, &limiter = limiter_, feed = sitting_->feed()] {
               lobby.go_back();
               lobby.open<ChatPage>(limiter, feed, nullptr);
             }},
            {'h', "Hang up on the game", "it is told to save", [&lobby, sitting = sitting_] {
               sitting->hang_up("you asked for that");
               lobby.go_back();
             }}};
  }

  Limiter& limiter_;
  std::shared_ptr<GuestSitting> sitting_;
};

/// Returns the text that the game would leave on a terminal, such as NetHack's list of scores.
std::string parting_text(const protocol::Screen& screen) {
  std::vector<std::string> rows;
  for (int row = 0; row < screen.size().rows; ++row) {
    if (std::string text = screen.row_text(row); !text.empty()) {
      rows.push_back(std::move(text) + "\r\n");
    }
  }
  return joined(rows, "");
}

}  // namespace

GuestPlayPage::GuestPlayPage(Session& session, RunningGuests& guests, Limiter& limiter,
                             const GuestEntry& entry)
    : Page(session), guests_(guests), limiter_(limiter), entry_(entry), timer_(session.loop()) {
  timer_.start({}, [this] { ask_for_game(); });
}

void GuestPlayPage::ask_for_game() {
  guests_.open(
      workers(), *session().account(), entry_, session().size(),
      lifetime_.guard([this](const std::shared_ptr<GuestSitting>& sitting) { on_opened(sitting); }),
      lifetime_.guard([this](const Failure& failure) { give_up(failure); }));
}

std::string GuestPlayPage::waiting_words() const {
  return is_awaiting_save_ ? "Waiting for " + entry_.title + " to save." : Page::waiting_words();
}

void GuestPlayPage::on_opened(const std::shared_ptr<GuestSitting>& sitting) {
  if (sitting) {
    sitting_ = sitting;
    sitting_->feed()->join(*this, LiveFeed::Role::player, session().account()->name);
    sitting_->attach(*this, session().size());
    session().proceed();
  } else if (Clock::now() - asked_at_ > 90s) {
    give_up({"your last sitting of " + entry_.title + " has not ended yet; try again later"});
  } else {
    is_awaiting_save_ = true;
    timer_.start(100ms, [this] { ask_for_game(); });
  }
}

void GuestPlayPage::give_up(const Failure& failure) {
  ending_.emplace();
  session().part(failure.is_refusal ? 1 : 2, session().is_direct_request()
                                                 ? "gloam: " + failure.message
                                                 : as_sentence(failure.message));
  session().proceed();
}

void GuestPlayPage::leave_sitting() {
  if (const auto sitting = std::exchange(sitting_, nullptr)) {
    sitting->feed()->leave(*this);
    sitting->detach(*this);
  }
}

// In the lobby the last screen stays until Enter, so no key meant for the game reaches a menu.
void GuestPlayPage::on_sitting_left(const GuestSitting::Ending& ending) {
  if (sitting_->hang_up_cause().empty() && !sitting_->is_running()) {
    last_screen_ = sitting_->feed()->screen();
  }
  ending_ = ending;
  leave_sitting();
  session().go_back_to(*this);
  if (session().is_direct_request()) {
    session().part(ending.has_failed ? 2 : 0, parting_text(last_screen_) + ending.words);
  }
  session().proceed();
}

void GuestPlayPage::on_key(protocol::Key key) {
  if (key == protocol::Key::enter) {
    session().part(0, "");
  }
}

void GuestPlayPage::on_input(const Input& input) {
  if (ending_) {
    Page::on_input(input);
  } else if (opens_guest_menu(input)) {
    read_until_ = Clock::now();
    session().open<PauseMenu>(limiter_, sitting_);
  } else if (const auto* const mouse = std::get_if<MouseReport>(&input)) {
    const auto [column, row] = mouse->place;
    sitting_->press(MouseReport{mouse->code,
                                mouse->is_release,
                                {viewport_.corner.column + column, viewport_.corner.row + row}});
  } else {
    read_until_ = std::max(read_until_, Clock::now() - 4s);
    sitting_->press(input);
  }
}

void GuestPlayPage::on_resize() {
  if (sitting_) {
    sitting_->resize(session().size());
  }
}

void GuestPlayPage::on_feed_changed() {
  if (std::string audience = sitting_->feed()->audience(); audience != audience_) {
    audience_ = std::move(audience);
    audience_changed_at_ = Clock::now();
  }
  session().proceed();
}

std::vector<std::string> GuestPlayPage::overlay() {
  constexpr std::size_t columns = 40;
  const LiveFeed& feed = *sitting_->feed();
  const Clock::time_point oldest = std::max(read_until_, Clock::now() - chat_fade_time);
  const bool has_news = (!feed.chat().empty() && feed.chat().back().time > oldest) ||
                        (!audience_.empty() && audience_changed_at_ > oldest);
  if (!has_news) {
    return {};
  }
  timer_.start(1s, [this] { session().proceed(); });
  std::vector<std::string> rows = chat_rows(
      feed, session(), std::chrono::ceil<std::chrono::seconds>(Clock::now() - oldest), columns, 3);
  rows.insert(rows.begin(), "Watching: " +
                                (audience_.size() <= 9 && !audience_.empty()
                                     ? audience_
                                     : std::to_string(feed.watcher_count())) +
                                " (Ctrl-\\ or F12: chat)");
  return rows;
}

void GuestPlayPage::draw(protocol::Screen& screen) {
  if (ending_) {
    Viewport().draw(screen, last_screen_);
    screen.cursor.reset();
    style::draw_message(screen, ending_->words + " Press Enter.");
  } else if (sitting_) {
    const protocol::Screen& picture = sitting_->feed()->screen();
    viewport_.corner = corner_showing_cursor(picture, screen.size());
    viewport_.draw(screen, picture);
    write_in_blanks(screen, overlay());
    if (!sitting_->hang_up_cause().empty()) {
      style::draw_message(screen, entry_.title + " is saving.");
    }
  }
}

}  // namespace gloam::daemon
