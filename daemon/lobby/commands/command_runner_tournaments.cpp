#include "daemon/lobby/commands/command_runner.hpp"
#include "daemon/lobby/commands/tournament_commands.hpp"
#include "daemon/tournaments/rules/rules.hpp"

namespace gloam::daemon {

void CommandRunner::begin_tournament_request(const TournamentRequest& request,
                                             const Caller& caller) {
  request_ = request;
  account_ = caller.account;
  if (has_terminal_ && request.takes_rules()) {
    throw UsageError("the rules come on standard input: leave out ssh's -t, and add < FILE");
  }
  if (request.verb == TournamentRequest::Verb::bundle) {
    if (has_terminal_) {
      throw UsageError("that is a binary file: leave out ssh's -t, and redirect it with > FILE");
    }
    try {
      ticket_ = parts_.limiter.admit_export(caller.peer);
    } catch (const Refusal& refusal) {
      throw UsageError(refusal.what());
    }
  }
  if (request.verb == TournamentRequest::Verb::invite && account_) {
    try {
      parts_.limiter.count_message(*account_);
    } catch (const Refusal& refusal) {
      throw UsageError(refusal.what());
    }
  }
  // Without a deadline, a client that sends or reads nothing would keep its slot for ever.
  deadline_.start(std::chrono::minutes(request.takes_rules() ? 1 : 15), [this] {
    const bool lacks_rules = request_ && request_->takes_rules();
    request_.reset();
    ticket_.reset();
    unsent_ = {};
    std::string().swap(bytes_);
    refuse(link_, has_terminal_, 2,
           lacks_rules ? "the rules come on standard input: add < FILE" : "that took too long");
  });
  on_input();
}

void CommandRunner::on_input() {
  if (options_game_) {
    take_options();
  }
  if (!request_) {
    return;
  }
  if (request_->takes_rules()) {
    std::string& file = request_->rules_file;
    file += link_.read(most_rules_bytes + 1 - file.size());
    if (file.size() <= most_rules_bytes && !link_.has_input_ended()) {
      return;
    }
  }
  const TournamentRequest request = *std::exchange(request_, std::nullopt);
  const TournamentContext context{.archive = parts_.archive, .account = account_};
  workers().run(
      ticket_ ? Lane::exports : Lane::lists,
      [context, request](sql::Connection& database) {
        return run_tournament_request(database, context, request);
      },
      lifetime_.guard([this](std::string bytes) { send_document(std::move(bytes)); }),
      failure_handler());
}

}  // namespace gloam::daemon
