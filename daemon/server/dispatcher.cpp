#include "daemon/server/dispatcher.hpp"

#include <algorithm>

#include "daemon/base/system/text.hpp"
#include "daemon/lobby/commands/command_runner.hpp"
#include "daemon/lobby/lobby.hpp"

namespace gloam::daemon {
namespace {

using CountedPlace = std::shared_ptr<void>;

class TerminalWithLobby : public Terminal {
 public:
  TerminalWithLobby(const Services& services, Link& link, const Caller& caller,
                    const DirectRequest& direct_request, std::set<Lobby*>& lobbies,
                    CountedPlace place)
      : Terminal(services.workers.loop(), link, *caller.terminal, services.limiter.limits()),
        lobby_(services, *this, caller, direct_request),
        lobbies_(lobbies),
        place_(std::move(place)) {
    lobbies_.insert(&lobby_);
  }
  TerminalWithLobby(const TerminalWithLobby&) = delete;
  TerminalWithLobby& operator=(const TerminalWithLobby&) = delete;
  ~TerminalWithLobby() override { lobbies_.erase(&lobby_); }

 private:
  Lobby lobby_;
  std::set<Lobby*>& lobbies_;
  CountedPlace place_;
};

class CountedCommand : public CommandRunner {
 public:
  CountedCommand(const Services& services, Link& link, const RemoteCommand& command,
                 const Caller& caller, CountedPlace place)
      : CommandRunner(services, link, command, caller), place_(std::move(place)) {}

 private:
  CountedPlace place_;
};

}  // namespace

LinkUserFactory Dispatcher::answer(Meter* meter) {
  return [this, meter](Link& link, const Caller& caller) { return receive(link, caller, meter); };
}

std::int64_t Dispatcher::player_count() const {
  return std::ranges::count_if(lobbies_, &Lobby::is_playing);
}

std::int64_t Dispatcher::watcher_count() const {
  return std::ranges::count_if(lobbies_, &Lobby::is_watching);
}

std::unique_ptr<LinkUser> Dispatcher::serve(Link& link, const Caller& caller, Meter* meter) {
  DirectRequest direct_request;
  if (!trimmed(caller.command).empty()) {
    const RemoteCommand command = parse_remote_command(caller.command);
    if (command.verb == RemoteCommand::Verb::watch) {
      direct_request.watch = command.subject;
    } else if (command.verb != RemoteCommand::Verb::play) {
      return std::make_unique<CountedCommand>(services_, link, command, caller, reports_.hold());
    } else if (!caller.account && caller.automatic_login.empty()) {
      throw UsageError("playing needs an account: leave out the command to register in the lobby");
    } else {
      direct_request.play = PlayRequest{.mode = command.subject,
                                        .seed_text = command.seed_text,
                                        .tournament = command.tournament};
    }
  }
  if (!caller.terminal) {
    throw UsageError("this needs a terminal: use ssh -t, or try the command: help");
  }
  return std::make_unique<TerminalWithLobby>(services_, link, caller, direct_request, lobbies_,
                                             meter != nullptr ? meter->hold() : nullptr);
}

std::unique_ptr<LinkUser> Dispatcher::receive(Link& link, const Caller& caller, Meter* meter) {
  if (!closed_because_.empty()) {
    refuse(link, caller.terminal.has_value(), 2, closed_because_);
    return nullptr;
  }
  // A connection can outlast a ban, and open another channel.
  if (const std::string ban = services_.limiter.ban_message(caller.peer); !ban.empty()) {
    refuse(link, caller.terminal.has_value(), 1, ban);
    return nullptr;
  }
  try {
    return serve(link, caller, meter);
  } catch (const UsageError& error) {
    refuse(link, caller.terminal.has_value(), 2, error.what());
    return nullptr;
  }
}

}  // namespace gloam::daemon
