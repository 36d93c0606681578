#include "ops/cli/commands/tournament.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <thread>

#include "daemon/base/system/descriptor.hpp"
#include "daemon/base/system/files.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/engines/verifier/stored_games.hpp"
#include "daemon/guests/hosting/recorded_games.hpp"
#include "daemon/lobby/commands/tournament_commands.hpp"
#include "daemon/tournaments/running/phases.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/local/local_engines.hpp"
#include "ops/cli/storage/storage.hpp"

namespace gloam::ops {
namespace {

// The command finishes the closing itself, because no server may be running to do it.
std::string finish_closing(sql::Connection& database, daemon::EngineArchive& archive,
                           const std::string& name) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  do {
    daemon::verify_waiting_games(
        database, archive,
        [](sql::Connection& same, const sql::GameSummary& game, const daemon::Verdict&) {
          daemon::add_result_line(same, game);
        });
    daemon::advance_tournament(database, archive, name);
    if (const auto row = daemon::existing_tournament(database, name).row; row.phase == "closed") {
      return "Closed " + row.name + ".\n";
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  } while (std::chrono::steady_clock::now() < deadline);
  throw std::runtime_error(
      "play is over, but some games have no verdict yet; a server closes it once they have");
}

}  // namespace

int tournament_command(const Settings& settings, daemon::TournamentRequest request,
                       const std::string& file) {
  using Asked = daemon::TournamentRequest::Verb;
  const daemon::Sandbox sandbox(settings.engine_limits());
  daemon::EngineArchive archive(sandbox);
  daemon::TournamentContext context{.archive = archive, .is_operator = true};
  // Files are opened before root is given up, and bad rules refused before a database is started.
  if (request.takes_rules()) {
    request.rules_file = daemon::read_file(file, daemon::most_rules_bytes);
    try {
      daemon::parse_rules(request.rules_file, std::time(nullptr));
    } catch (const daemon::Refusal& refusal) {
      throw std::runtime_error(file + ": " + refusal.what());
    }
  }
  daemon::Engine own;
  if (request.verb == Asked::create) {
    own = LocalEngines(settings, sandbox).current().engine;
  } else {
    require_existing_storage(settings);
  }
  const std::string writing = "cannot write " + file;
  daemon::Descriptor bundle;
  if (request.verb == Asked::bundle) {
    bundle = daemon::Descriptor(
        daemon::checked(open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0644), writing));
  }

  const Storage storage(settings, StorageUse::brief);
  sql::Connection database(storage.url());
  if (request.verb == Asked::create) {
    archive.publish(database, own);  // No server may have published an engine yet.
  }
  try {
    if (request.verb == Asked::disqualify && !request.is_confirmed) {
      request.is_confirmed =
          operator_agrees(daemon::preview_disqualification(database, context, request));
      if (!request.is_confirmed) {
        return exit_no;
      }
    }
    const std::string answer = daemon::run_tournament_request(database, context, request);
    if (bundle) {
      daemon::write_all(bundle.get(), answer, writing);
      // This fails harmlessly on a pipe.
      std::ignore = ftruncate(bundle.get(), std::ssize(answer));
    } else {
      fmt::print("{}", request.verb == Asked::close
                           ? finish_closing(database, archive, request.name)
                           : answer);
    }
    return exit_yes;
  } catch (const daemon::Refusal& refusal) {
    fmt::print(stderr, "gloam: {}\n", refusal.what());
    return exit_no;
  }
}

}  // namespace gloam::ops
