#include "daemon/lobby/pages/viewing/chat_page.hpp"

#include "daemon/accounts/accounts.hpp"
#include "daemon/accounts/social.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/lobby/frame/chat.hpp"
#include "daemon/lobby/frame/style.hpp"
#include "daemon/lobby/widgets/line_editor.hpp"
#include "daemon/viewing/live/live_feeds.hpp"

namespace gloam::daemon {
namespace {

constexpr const char* chat_commands =
    "/mute /block /unmute /unblock NAME, /private, /public, /follow /unfollow NAME, /report WHY";

std::string run_chat_command(sql::Connection& database, const sql::Account& account,
                             const std::string& command) {
  std::vector<std::string> words = protocol::split_words(command);
  const std::string verb = lower_case(words.front());
  if (words.size() == 1 && (verb == "/private" || verb == "/public")) {
    return set_refuses_watchers(database, account, verb == "/private");
  }
  if (words.size() == 2 && (verb == "/mute" || verb == "/block")) {
    return shun(database, account, words[1], verb == "/mute" ? Shunning::mute : Shunning::block);
  }
  if (words.size() == 2 && (verb == "/unmute" || verb == "/unblock")) {
    return shun(database, account, words[1], Shunning::none);
  }
  if (words.size() == 2 && (verb == "/follow" || verb == "/unfollow")) {
    return set_following(database, account, words[1], verb == "/follow");
  }
  throw Refusal(std::string("the commands are ") + chat_commands);
}

}  // namespace

void ChatPage::on_key(protocol::Key key) {
  if (key == protocol::Key::escape || (key == protocol::Key::enter && trimmed(typed_).empty())) {
    session().go_back();
  } else if (key != protocol::Key::enter) {
    edit_line(typed_, key);
  } else if (!session().account()) {
    throw Refusal("to chat, first register or log in");
  } else if (lower_case(protocol::split_words(typed_).front()) == "/report") {
    report(std::string(trimmed(typed_).substr(std::string_view("/report").size())));
  } else if (trimmed(typed_).starts_with('/')) {
    send_command(std::exchange(typed_, ""));
  } else {
    speak(plain_message(typed_));
  }
}

// The typed text stays until it has been sent, so a refusal loses nothing.
void ChatPage::speak(const std::string& text) {
  const sql::Account speaker = *session().account();
  limiter_.count_message(speaker);
  fetch(
      [speaker, text, player = feed_ ? feed_->player() : "",
       feed = feed_ ? feed_->id() : sql::FeedId()](sql::Connection& database) {
        if (player.empty()) {
          check_may_speak(database, speaker);
          sql::send_notice(database, {sql::Notice::Kind::lobby_chat, speaker.name, text});
        } else {
          check_may_address(database, speaker, existing_account(database, player));
          send_chat(database, feed, speaker.name, text);
        }
        return true;
      },
      [this](bool) {
        typed_.clear();
        // A party's game does not wait, so its member goes straight back.
        if (backdrop_ == nullptr && feed_ && feed_->players().size() > 1) {
          session().go_back();
        }
      });
}

std::string ChatPage::only_speakers() const {
  return feed_ ? only_speakers_for(*feed_, session()) : "";
}

// The server supplies the lines, so that a reporter cannot make them up.
void ChatPage::report(const std::string& remark) {
  constexpr std::ptrdiff_t most_lines = 20;
  const sql::Account reporter = *session().account();
  sql::Report report{
      .reporter = reporter.name,
      .place = feed_ ? "the game of " + feed_->player() : "the lobby",
      .remark = trimmed(remark).empty() ? "No reason was given." : plain_message(remark)};
  for (auto line = chat().end() - std::min(most_lines, std::ssize(chat())); line != chat().end();
       ++line) {
    if (only_speakers().empty() || protocol::lists(only_speakers(), line->speaker)) {
      report.chat += '<' + line->speaker + "> " + line->text + '\n';
    }
  }
  limiter_.count_message(reporter);
  fetch([report](sql::Connection& database) { return send_report(database, report); },
        [this](const std::string& outcome) {
          typed_.clear();
          session().say(outcome);
        });
}

void ChatPage::send_command(const std::string& command) {
  fetch(
      [account = *session().account(), command](sql::Connection& database) {
        std::string outcome = run_chat_command(database, account, command);
        return std::pair(std::move(outcome), sql::shuns_of(database, account));
      },
      [this](std::pair<std::string, std::vector<sql::Shun>> result) {
        session().say(result.first);
        session().shuns() = std::move(result.second);
      });
}

void ChatPage::draw(protocol::Screen& screen) {
  const auto [columns, rows] = screen.size();
  const std::size_t width = std::max(20, columns - 2 * style::margin);
  int top = style::first_row;
  if (backdrop_ != nullptr) {
    backdrop_->draw(screen);
    top = std::max(0, rows - 9);
    for (int row = top; row < rows; ++row) {
      screen.write(0, row, std::string(columns, row == top ? '-' : ' '), style::dusk);
    }
  } else if (!feed_) {
    style::draw_frame(screen, "Chat in the lobby", "");
  } else {
    style::draw_frame(
        screen, feed_->players().size() > 1 ? "Talk to your party" : "Chat, while your game waits",
        "");
    const std::string audience = feed_->audience();
    for (const std::string& line :
         wrapped(audience.empty() ? "Nobody is watching." : "Watching: " + audience, width)) {
      screen.write(style::margin, top++, line, style::lantern);
    }
  }
  if (feed_ && is_chat_kept_from_player(*feed_)) {
    screen.write(style::margin, top,
                 " The dungeon is shared, so the player cannot read what watchers say. ",
                 style::faint);
  }
  const int input_row = rows - 3;
  const auto lines = chat_rows(chat(), only_speakers(), session(), std::chrono::hours(24), width,
                               std::max(0, input_row - top - 1));
  int row = input_row - static_cast<int>(lines.size());
  for (const std::string& line : lines) {
    screen.write(style::margin, row++, line, style::plain);
  }
  screen.write(style::margin, rows - 1,
               "Enter: send  Esc: back  /mute /block /follow NAME, /report WHY, /help",
               style::faint);
  draw_line(screen, {screen.write(style::margin, input_row, "Say: ", style::lantern), input_row},
            typed_);
}

}  // namespace gloam::daemon
