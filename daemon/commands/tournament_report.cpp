#include "daemon/commands/report.hpp"
#include "daemon/commands/tournament_commands.hpp"
#include "daemon/tournaments/rules/rules.hpp"

namespace gloam::daemon {

void Report::begin_tournament_order(const TournamentOrder& order, const Caller& caller) {
  order_ = order;
  account_ = caller.account;
  if (has_terminal_ && order.takes_rules()) {
    throw UsageError("the rules come on standard input: leave out ssh's -t, and add < FILE");
  }
  if (order.verb == TournamentOrder::Verb::bundle) {
    if (has_terminal_) {
      throw UsageError("that is a binary file: leave out ssh's -t, and redirect it with > FILE");
    }
    try {
      ticket_ = services_.gate.admit_export(caller.peer);
    } catch (const Refusal& refusal) {
      throw UsageError(refusal.what());
    }
  }
  // A client that sends or reads nothing would keep its place for ever.
  deadline_.start(std::chrono::minutes(order.takes_rules() ? 1 : 15), [this] {
    const bool lacks_rules = order_ && order_->takes_rules();
    order_.reset();
    ticket_.reset();
    unsent_ = {};
    std::string().swap(bytes_);
    refuse(link_, has_terminal_, 2,
           lacks_rules ? "the rules come on standard input: add < FILE" : "that took too long");
  });
  on_input();
}

void Report::on_input() {
  if (options_game_) {
    take_options();
  }
  if (!order_) {
    return;
  }
  if (order_->takes_rules()) {
    std::string& file = order_->rules_file;
    file += link_.read(most_rules_bytes + 1 - file.size());
    if (file.size() <= most_rules_bytes && !link_.has_input_ended()) {
      return;
    }
  }
  const TournamentOrder order = *std::exchange(order_, std::nullopt);
  const TournamentDesk desk{.archive = services_.archive, .account = account_};
  workers().run(
      ticket_ ? Lane::exports : Lane::lists,
      [desk, order](sql::Connection& database) { return carry_out(database, desk, order); },
      lifetime_.guard([this](std::string bytes) { send_document(std::move(bytes)); }), complain());
}

}  // namespace gloam::daemon
