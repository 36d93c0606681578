#include "daemon/lobby/pages/guests/guest_play_page.hpp"

#include "daemon/lobby/chat.hpp"
#include "daemon/lobby/look.hpp"
#include "daemon/lobby/pages/chat_page.hpp"
#include "daemon/lobby/widgets/menu_page.hpp"
#include "daemon/system/text.hpp"

namespace gloam::daemon {
namespace {

using namespace std::chrono_literals;

/// Ctrl-T, which opens the chat in Gloam's own game, teleports in NetHack.
bool opens_pause_menu(const Input& input) {
  return input == Input(KeyPress{protocol::key_of('\\' & 0x1f)}) ||
         input == Input(KeyPress{protocol::function_key(12)});
}

class PauseMenu : public MenuPage {
 public:
  PauseMenu(Visit& visit, std::shared_ptr<GuestSitting> sitting)
      : MenuPage(visit, sitting->stage()->title() + " waits"), sitting_(std::move(sitting)) {}

 private:
  std::vector<Choice> choices() override {
    Visit& lobby = visit();
    return {{'b', "Back to the game", "", [&lobby] { lobby.go_back(); }},
            {'t', "Chat", std::to_string(sitting_->stage()->watcher_count()) + " watching",
             [&lobby, stage = sitting_->stage()] {
               lobby.go_back();
               lobby.open<ChatPage>(stage, nullptr);
             }},
            {'h', "Hang up on the game", "it is told to save", [&lobby, sitting = sitting_] {
               sitting->hang_up("you asked for that");
               lobby.go_back();
             }}};
  }

  std::shared_ptr<GuestSitting> sitting_;
};

// A stranger's words must not hide hit points, so a line that finds no blank place is left out.
// The top row comes last, since these games have their messages there.
void write_in_blanks(protocol::Screen& screen, const std::vector<std::string>& lines) {
  const auto [columns, rows] = screen.size();
  auto line = lines.begin();
  for (int place = 1; place <= rows && line != lines.end(); ++place) {
    const int row = place % rows;
    const int start = columns - static_cast<int>(line->size()) - 2;
    if (std::ssize(screen.row_text(row)) <= start) {
      screen.write(start, row, ' ' + *line++ + ' ', look::talk);
    }
  }
}

/// For a window that is smaller than the game's screen.
protocol::Position corner_showing_cursor(const protocol::Screen& picture, protocol::Size window) {
  const auto [column, row] = picture.cursor.value_or(protocol::Position{});
  return {column < window.columns ? 0 : column - window.columns / 2,
          row < window.rows ? 0 : row - window.rows / 2};
}

/// What a terminal would be left with, such as NetHack's list of scores.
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

GuestPlayPage::GuestPlayPage(Visit& visit, const GuestEntry& entry)
    : Page(visit), entry_(entry), timer_(visit.services().loop) {
  timer_.start({}, [this] { ask_for_game(); });
}

void GuestPlayPage::ask_for_game() {
  visit().services().guests.open(
      workers(), *visit().account(), entry_, visit().size(),
      lifetime_.guard([this](const std::shared_ptr<GuestSitting>& sitting) { on_opened(sitting); }),
      lifetime_.guard([this](const Failure& failure) { give_up(failure); }));
}

std::string GuestPlayPage::waiting_words() const {
  return is_awaiting_save_ ? "Waiting for " + entry_.title + " to save." : Page::waiting_words();
}

void GuestPlayPage::on_opened(const std::shared_ptr<GuestSitting>& sitting) {
  if (sitting) {
    sitting_ = sitting;
    sitting_->stage()->join(*this, Stage::Role::player, visit().account()->name);
    sitting_->attach(*this, visit().size());
    visit().proceed();
  } else if (Clock::now() - asked_at_ > 90s) {
    give_up({"your last sitting of " + entry_.title + " has not ended yet; try again later"});
  } else {
    is_awaiting_save_ = true;
    timer_.start(100ms, [this] { ask_for_game(); });
  }
}

void GuestPlayPage::give_up(const Failure& failure) {
  ending_.emplace();
  visit().part(failure.is_refusal ? 1 : 2,
               visit().is_errand() ? "gloam: " + failure.message : as_sentence(failure.message));
  visit().proceed();
}

void GuestPlayPage::leave_sitting() {
  if (const auto sitting = std::exchange(sitting_, nullptr)) {
    sitting->stage()->leave(*this);
    sitting->detach(*this);
  }
}

// In the lobby the last screen stays until Enter, so no key meant for the game reaches a menu.
void GuestPlayPage::on_parted(const GuestSitting::Ending& ending) {
  if (sitting_->hang_up_cause().empty() && !sitting_->is_running()) {
    last_screen_ = sitting_->stage()->screen();
  }
  ending_ = ending;
  leave_sitting();
  visit().go_back_to(*this);
  if (visit().is_errand()) {
    visit().part(ending.has_failed ? 2 : 0, parting_text(last_screen_) + ending.words);
  }
  visit().proceed();
}

void GuestPlayPage::on_key(protocol::Key key) {
  if (key == protocol::Key::enter) {
    visit().part(0, "");
  }
}

void GuestPlayPage::on_input(const Input& input) {
  if (ending_) {
    Page::on_input(input);
  } else if (opens_pause_menu(input)) {
    read_until_ = Clock::now();
    visit().open<PauseMenu>(sitting_);
  } else if (const auto* const mouse = std::get_if<MouseReport>(&input)) {
    const auto [column, row] = mouse->place;
    sitting_->press(
        MouseReport{mouse->code, mouse->is_release, {corner_.column + column, corner_.row + row}});
  } else {
    read_until_ = std::max(read_until_, Clock::now() - 4s);
    sitting_->press(input);
  }
}

void GuestPlayPage::on_resize() {
  if (sitting_) {
    sitting_->resize(visit().size());
  }
}

void GuestPlayPage::on_stage_changed() {
  if (std::string audience = sitting_->stage()->audience(); audience != audience_) {
    audience_ = std::move(audience);
    audience_changed_at_ = Clock::now();
  }
  visit().proceed();
}

std::vector<std::string> GuestPlayPage::overlay() {
  constexpr std::size_t columns = 40;
  const Stage& stage = *sitting_->stage();
  const Clock::time_point oldest = std::max(read_until_, Clock::now() - chat_fade_time);
  const bool has_news = (!stage.chat().empty() && stage.chat().back().time > oldest) ||
                        (!audience_.empty() && audience_changed_at_ > oldest);
  if (!has_news) {
    return {};
  }
  timer_.start(1s, [this] { visit().proceed(); });
  std::vector<std::string> rows = chat_rows(
      stage, visit(), std::chrono::ceil<std::chrono::seconds>(Clock::now() - oldest), columns, 3);
  rows.insert(rows.begin(), "Watching: " +
                                (audience_.size() <= 9 && !audience_.empty()
                                     ? audience_
                                     : std::to_string(stage.watcher_count())) +
                                " (Ctrl-\\ or F12: chat)");
  return rows;
}

void GuestPlayPage::draw(protocol::Screen& screen) {
  if (ending_) {
    look::paste(screen, last_screen_);
    look::draw_message(screen, ending_->words + " Press Enter.");
  } else if (sitting_) {
    const protocol::Screen& picture = sitting_->stage()->screen();
    corner_ = corner_showing_cursor(picture, screen.size());
    look::paste_part(screen, picture, corner_);
    write_in_blanks(screen, overlay());
    if (!sitting_->hang_up_cause().empty()) {
      look::draw_message(screen, entry_.title + " is saving.");
    }
  }
}

}  // namespace gloam::daemon
