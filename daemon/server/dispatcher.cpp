#include "daemon/server/dispatcher.hpp"

#include <algorithm>

#include "daemon/base/system/text.hpp"

namespace gloam::daemon {
namespace {

using CountedPlace = std::shared_ptr<void>;

class TerminalWithLobby : public Terminal {
 public:
  TerminalWithLobby(const Lobby::Parts& parts, Link& link, const Caller& caller,
                    const DirectRequest& direct_request, std::set<Lobby*>& lobbies,
                    std::shared_ptr<SharedScreens> screens)
      : Terminal(parts.workers.loop(), link, *caller.terminal, parts.limiter.limits(),
                 std::move(screens)),
        lobby_(parts, *this, caller, direct_request),
        lobbies_(lobbies) {
    lobbies_.insert(&lobby_);
  }
  TerminalWithLobby(const TerminalWithLobby&) = delete;
  TerminalWithLobby& operator=(const TerminalWithLobby&) = delete;
  ~TerminalWithLobby() override { lobbies_.erase(&lobby_); }

 private:
  Lobby lobby_;
  std::set<Lobby*>& lobbies_;
};

class CountedCommand : public CommandRunner {
 public:
  CountedCommand(const Parts& parts, Link& link, const RemoteCommand& command, const Caller& caller,
                 CountedPlace place)
      : CommandRunner(parts, link, command, caller), place_(std::move(place)) {}

 private:
  CountedPlace place_;
};

}  // namespace

LinkUserFactory Dispatcher::answer() {
  return [this](Link& link, const Caller& caller) { return receive(link, caller); };
}

std::int64_t Dispatcher::player_count() const {
  return std::ranges::count_if(lobbies_, &Lobby::is_playing);
}

std::int64_t Dispatcher::watcher_count() const {
  return std::ranges::count_if(lobbies_, &Lobby::is_watching);
}

std::unique_ptr<LinkUser> Dispatcher::serve(Link& link, const Caller& caller) {
  DirectRequest direct_request;
  if (!trimmed(caller.command).empty()) {
    const RemoteCommand command = parse_remote_command(caller.command);
    if (command.verb == RemoteCommand::Verb::watch) {
      direct_request.watch = command.subject;
    } else if (command.verb != RemoteCommand::Verb::play) {
      return std::make_unique<CountedCommand>(command_parts_, link, command, caller,
                                              reports_.hold());
    } else if (!caller.account && caller.automatic_login.empty() && command.is_spoken) {
      direct_request.is_spoken = true;  // A visitor gets the lobby, to register in.
    } else if (!caller.account && caller.automatic_login.empty()) {
      throw UsageError("playing needs an account: leave out the command to register in the lobby");
    } else {
      direct_request.play = PlayRequest{.mode = command.subject,
                                        .seed_text = command.seed_text,
                                        .tournament = command.tournament,
                                        .with = command.with,
                                        .clock = command.clock};
      direct_request.is_spoken = command.is_spoken;
    }
  }
  if (!caller.terminal) {
    throw UsageError("this needs a terminal: use ssh -t, or try the command: help");
  }
  return std::make_unique<TerminalWithLobby>(lobby_parts_, link, caller, direct_request, lobbies_,
                                             screens_);
}

std::unique_ptr<LinkUser> Dispatcher::receive(Link& link, const Caller& caller) {
  if (!closed_because_.empty()) {
    refuse(link, caller.terminal.has_value(), 2, closed_because_);
    return nullptr;
  }
  // A connection can outlast a ban, and open another channel.
  if (const std::string ban = lobby_parts_.limiter.ban_message(caller.peer); !ban.empty()) {
    refuse(link, caller.terminal.has_value(), 1, ban);
    return nullptr;
  }
  try {
    return serve(link, caller);
  } catch (const UsageError& error) {
    refuse(link, caller.terminal.has_value(), 2, error.what());
    return nullptr;
  }
}

}  // namespace gloam::daemon
