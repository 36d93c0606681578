#include "daemon/server/reception.hpp"

#include "daemon/commands/report.hpp"
#include "daemon/lobby/lobby.hpp"
#include "daemon/system/text.hpp"

namespace gloam::daemon {
namespace {

class TerminalWithLobby : public Terminal {
 public:
  TerminalWithLobby(const Services& services, Link& link, const Caller& caller,
                    const Errand& errand)
      : Terminal(services.loop, link, *caller.terminal, services.gate.limits()),
        lobby_(services, *this, caller, errand) {}

 private:
  Lobby lobby_;
};

std::unique_ptr<LinkUser> serve_caller(const Services& services, Link& link, const Caller& caller) {
  Errand errand;
  if (!trimmed(caller.command).empty()) {
    const RemoteCommand command = parse_remote_command(caller.command);
    if (command.verb == RemoteCommand::Verb::watch) {
      errand.watch = command.subject;
    } else if (command.verb != RemoteCommand::Verb::play) {
      return std::make_unique<Report>(services, link, command, caller);
    } else if (!caller.account && caller.automatic_login.empty()) {
      throw UsageError("playing needs an account: leave out the command to register in the lobby");
    } else {
      errand.play = PlayRequest{.mode = command.subject,
                                .seed_text = command.seed_text,
                                .tournament = command.tournament};
    }
  }
  if (!caller.terminal) {
    throw UsageError("this needs a terminal: use ssh -t, or try the command: help");
  }
  return std::make_unique<TerminalWithLobby>(services, link, caller, errand);
}

}  // namespace

std::unique_ptr<LinkUser> receive_caller(const Services& services, Link& link,
                                         const Caller& caller) {
  // A connection can outlast a ban, and open another channel.
  if (const std::string ban = services.gate.ban_message(caller.peer); !ban.empty()) {
    refuse(link, caller.terminal.has_value(), 1, ban);
    return nullptr;
  }
  try {
    return serve_caller(services, link, caller);
  } catch (const UsageError& error) {
    refuse(link, caller.terminal.has_value(), 2, error.what());
    return nullptr;
  }
}

}  // namespace gloam::daemon
