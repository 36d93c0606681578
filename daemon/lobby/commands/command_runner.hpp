#pragma once

#include "daemon/base/loop/lifetime.hpp"
#include "daemon/engines/archive/engine_archive.hpp"
#include "daemon/guests/hosting/guest_catalogue.hpp"
#include "daemon/limits/limiter.hpp"
#include "daemon/lobby/commands/command_line.hpp"
#include "daemon/lobby/commands/game_tables.hpp"
#include "daemon/terminal/caller.hpp"
#include "daemon/terminal/link.hpp"
#include "daemon/viewing/live/live_lister.hpp"

namespace gloam::daemon {

/// Answers a remote command that only prints, and closes the link.
class CommandRunner : public LinkUser {
 public:
  struct Parts {
    Workers workers;
    EngineArchive& archive;
    const GuestCatalogue& catalogue;
    LiveLister& lister;
    Limiter& limiter;
  };

  CommandRunner(const Parts& parts, Link& link, const RemoteCommand& command, const Caller& caller);

  void on_input() override;
  void on_drained() override { send_more(); }

 private:
  void list(const RemoteCommand& command);
  void fetch_game(const RemoteCommand& command);
  void fetch_engine(const std::string& ruleset);
  void begin_tournament_request(const TournamentRequest& request, const Caller& caller);
  void begin_options(const RemoteCommand& command);
  void take_options();
  /// These work on the caller's behalf, and their work is dropped when the link closes.
  Workers workers() const { return workers_.during(lifetime_); }
  OnFailure failure_handler();

  void send_document(std::string bytes);
  void send_text(std::string_view text);
  void send_more();

  const Parts& parts_;
  Workers workers_;
  Link& link_;
  bool has_terminal_;
  std::optional<sql::Account> reader_;
  /// `unsent_` points into one of these.
  std::string bytes_;
  std::shared_ptr<const EngineImage> engine_;
  std::string_view unsent_;
  /// The request is kept here until it is carried out.
  std::optional<TournamentRequest> request_;
  std::optional<sql::Account> account_;
  /// The guest game whose options file is being received.
  std::optional<std::string> options_game_;
  std::string received_;
  Limiter::Ticket ticket_;
  Timer deadline_{workers_.loop()};
  Lifetime lifetime_;
};

/// Closes the link with one line on standard error.
void refuse(Link& link, bool has_terminal, int exit_status, const std::string& message);

}  // namespace gloam::daemon
