#include "daemon/accounts/accounts.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/guests/options/options_file.hpp"
#include "daemon/lobby/commands/command_runner.hpp"
#include "sql/store/guests/guest_games.hpp"

namespace gloam::daemon {

void CommandRunner::begin_options(const RemoteCommand& command) {
  if (!reader_ && command.player.empty()) {
    throw UsageError(command.sets_options
                         ? "that needs an account: ssh NAME@HOST options GAME --set"
                         : "name a player: options GAME NAME");
  }
  if (command.sets_options) {
    if (has_terminal_) {
      throw UsageError("the file comes on standard input: leave out ssh's -t, and add < FILE");
    }
    options_game_ = command.subject;
    deadline_.start(std::chrono::minutes(1), [this] {
      options_game_.reset();
      refuse(link_, has_terminal_, 2, "the file comes on standard input: add < FILE");
    });
    take_options();
    return;
  }
  workers().run(
      Lane::lists,
      [command, reader = reader_](sql::Connection& database) {
        return options_file_of(
            database, command.player.empty() ? *reader : existing_account(database, command.player),
            command.subject);
      },
      // Somebody else's file must not command the reader's terminal, with or without ssh's -t.
      lifetime_.guard(
          [this](const std::string& contents) { send_text(without_controls(contents)); }),
      failure_handler());
}

void CommandRunner::take_options() {
  received_ += link_.read(sql::most_guest_options_bytes + 1 - received_.size());
  if (received_.size() <= sql::most_guest_options_bytes && !link_.has_input_ended()) {
    return;
  }
  workers().run(
      Lane::lists,
      [player = *reader_, game = *std::exchange(options_game_, std::nullopt),
       contents = std::move(received_)](sql::Connection& database) {
        if (contents.empty()) {
          throw Refusal("the file is empty, so your options stay as they are");
        }
        return set_options_file(database, player, game, contents);
      },
      lifetime_.guard([this](const std::string& outcome) { send_text(outcome); }),
      failure_handler());
}

}  // namespace gloam::daemon
