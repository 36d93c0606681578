#include "daemon/lobby/pages/guests/guest_lists.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include "daemon/accounts/accounts.hpp"
#include "daemon/base/system/durations.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/base/system/unicode.hpp"
#include "daemon/lobby/frame/style.hpp"
#include "daemon/lobby/pages/viewing/replay_page.hpp"
#include "daemon/lobby/widgets/text_page.hpp"
#include "daemon/viewing/recordings/recording.hpp"

namespace gloam::daemon {
namespace {

constexpr int most_guest_rows = 200;

std::string minute_text(std::int64_t time) {
  return fmt::format("{:%Y-%m-%d %H:%M}", fmt::gmtime(static_cast<std::time_t>(time)));
}

std::vector<std::string> result_lines(sql::Connection& database, const sql::ListedResult& result) {
  std::vector<std::string> lines =
      wrapped(fmt::format("{}, {}, in {} {}\n{}\n{} points in {} turns. {}\nFrom {} to {} UTC{}\n",
                          result.player, result.character, result.title, result.version,
                          result.fate, result.score, result.turns, result.place,
                          minute_text(result.started_at), minute_text(result.ended_at),
                          result.is_scored ? "" : "\nPlayed in a mode that is not scored."),
              78);
  lines.emplace_back(result.has_dump ? "" : "The game wrote no dump.");
  for (std::string& line : lines_of(sql::guest_dump(database, result.id))) {
    std::erase_if(line, continues_character);
    lines.push_back(printable(line));
  }
  return lines;
}

}  // namespace

void GuestResultsPage::on_shown() {
  fetch(
      [subject = subject_](sql::Connection& database) {
        const sql::Slice slice{.most = most_guest_rows};
        const std::int64_t account_id =
            subject.player.empty() ? 0 : existing_account(database, subject.player).id;
        return std::pair(
            account_id,
            account_id != 0       ? sql::guest_results_of(database, account_id, subject.game, slice)
            : subject.is_by_score ? sql::best_guest_results(database, subject.game, slice)
                                  : sql::latest_guest_results(database, subject.game, slice));
      },
      [this](std::pair<std::int64_t, sql::ListedResults> found) {
        account_id_ = found.first;
        results_ = std::move(found.second.items);
      });
}

void GuestResultsPage::on_key(protocol::Key key) {
  if (key == protocol::key_of('a') && account_id_ != 0) {
    session().open<RecordingsPage>(viewing_, sql::RecordingFilter{account_id_, subject_.game});
  } else {
    TablePage::on_key(key);
  }
}

void GuestResultsPage::on_row_key(protocol::Key key, int row) {
  const sql::ListedResult& result = results_.at(row);
  if (key == protocol::Key::enter) {
    session().open<TextPage>(
        result.is_verified ? fmt::format("Game {}, verified", result.game_id)
                           : "As " + result.title + " reported it",
        [result](sql::Connection& database) { return result_lines(database, result); });
  } else if (key == protocol::key_of('r') && result.game_id != 0) {
    session().open<ReplayPage>(viewing_, sql::LiveId::of_game(result.game_id));
  } else if (key == protocol::key_of('r')) {
    session().open<RecordingsPage>(
        viewing_,
        sql::RecordingFilter{result.account_id, result.game, result.started_at, result.ended_at});
  }
}

void GuestResultsPage::draw(protocol::Screen& screen) {
  const std::string subject = subject_.is_by_score      ? "Scores"
                              : subject_.player.empty() ? "Latest results"
                                                        : "Results of " + subject_.player;
  style::draw_frame(screen, subject + ": * verified, others as reported by the game",
                    std::string("Enter: dump  r: replay  ") +
                        (account_id_ != 0 ? "a: all recordings  " : "") + "q: back");
  const auto row = [](const auto&... cells) {
    return fmt::format("{:>3} {:>10} {:<14.14} {:<17.17} {}", cells...);
  };
  std::vector<std::string> rows;
  rows.reserve(results_.size());
  for (const sql::ListedResult& result : results_) {
    rows.push_back(
        row(rows.size() + 1, fmt::format("{}{}", result.score, result.is_verified ? '*' : ' '),
            account_id_ != 0 ? result.title : result.player, result.character, result.fate));
  }
  style::draw_table(
      screen,
      rows.empty() ? "No results yet."
                   : row("#", "Score ", account_id_ != 0 ? "Game" : "Player", "Character", "Fate"),
      rows, selected());
}

void RecordingsPage::on_shown() {
  fetch(
      [filter = filter_, reader = session().account()](sql::Connection& database) {
        auto recordings = sql::guest_recordings(database, filter, most_guest_rows);
        if (!recordings.empty()) {
          visible_recording(database, recordings.front().id, reader);
        }
        return recordings;
      },
      [this](sql::GuestRecordings recordings) { recordings_ = std::move(recordings); });
}

void RecordingsPage::on_row_key(protocol::Key key, int row) {
  if (key == protocol::Key::enter) {
    session().open<ReplayPage>(viewing_, sql::LiveId::of_sitting(recordings_[row].id));
  }
}

void RecordingsPage::draw(protocol::Screen& screen) {
  style::draw_frame(
      screen, recordings_.empty() ? "Recordings" : "Recordings of " + recordings_.front().player,
      "Enter: replay  q: back");
  const auto row = [](const auto&... cells) {
    return fmt::format("{:>9}  {:<30} {:<17} {:>9}", cells...);
  };
  std::vector<std::string> rows;
  rows.reserve(recordings_.size());
  for (const sql::GuestRecording& recording : recordings_) {
    rows.push_back(row(recording.id, recording.title, minute_text(recording.started_at),
                       recording.ended_at == 0 ? "going on"
                                               : hours_clock(std::chrono::seconds(
                                                     recording.ended_at - recording.started_at))));
  }
  style::draw_table(
      screen, rows.empty() ? "No recordings." : row("Recording", "Game", "Began (UTC)", "Length"),
      rows, selected());
}

}  // namespace gloam::daemon
