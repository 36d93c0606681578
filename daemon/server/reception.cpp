#include "daemon/server/reception.hpp"

#include "daemon/commands/report.hpp"
#include "daemon/lobby/lobby.hpp"
#include "daemon/system/text.hpp"

namespace gloam::daemon {
namespace {

class TerminalWithLobby : public Terminal {
 public:
  TerminalWithLobby(const Services& services, Link& link, const Caller& caller,
                    const std::optional<PlayRequest>& only_game)
      : Terminal(services.loop, link, *caller.terminal),
        lobby_(services, *this, caller.account, only_game) {}

 private:
  Lobby lobby_;
};

std::unique_ptr<LinkUser> serve_caller(const Services& services, Link& link, const Caller& caller) {
  std::optional<PlayRequest> only_game;
  if (!trimmed(caller.command).empty()) {
    const RemoteCommand command = parse_remote_command(caller.command);
    if (command.verb != RemoteCommand::Verb::play) {
      return std::make_unique<Report>(services, link, command, caller.terminal.has_value());
    }
    if (!caller.account) {
      throw UsageError("playing needs an account: leave out the command to register in the lobby");
    }
    only_game = PlayRequest{.mode = command.subject, .seed_text = command.seed_text};
  }
  if (!caller.terminal) {
    throw UsageError("this needs a terminal: use ssh -t, or try the command: help");
  }
  return std::make_unique<TerminalWithLobby>(services, link, caller, only_game);
}

}  // namespace

std::unique_ptr<LinkUser> receive_caller(const Services& services, Link& link,
                                         const Caller& caller) {
  try {
    return serve_caller(services, link, caller);
  } catch (const UsageError& error) {
    refuse(link, caller.terminal.has_value(), 2, error.what());
    return nullptr;
  }
}

}  // namespace gloam::daemon
