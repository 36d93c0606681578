#include "ops/cli/commands/replay.hpp"

#include <unistd.h>

#include <utility>

#include "daemon/base/system/files.hpp"
#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/engines/verifier/verify.hpp"
#include "daemon/play/fork.hpp"
#include "daemon/viewing/screens/exports.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/local/local_engines.hpp"
#include "ops/cli/local/local_replay.hpp"
#include "ops/cli/local/practice.hpp"

namespace gloam::ops {
namespace {

/// Runs the work, and adds the file's name to any error about its contents.
template <typename Work>
auto about_file(const std::string& path, const Work& work) {
  try {
    return work();
  } catch (const std::system_error&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(path + ": " + error.what());
  }
}

protocol::Replay sound_replay(std::string_view bytes) {
  protocol::Replay replay = protocol::decode_replay(bytes).replay;
  if (const std::string objection = daemon::objection_to_setup(replay); !objection.empty()) {
    throw std::runtime_error(objection);
  }
  protocol::without_voided_keys(replay.log);
  return replay;
}

void print_export(std::string_view bytes) {
  daemon::write_all(STDOUT_FILENO, bytes, "cannot write the output");
}

void watch_replay(const Settings& settings, const daemon::Sandbox& sandbox,
                  const daemon::Engine& engine, const protocol::Replay& replay) {
  if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) {
    throw std::runtime_error(
        "playing a replay takes a terminal; --format writes to a file or a pipe");
  }
  const Practice practice(settings);
  bool has_warned = false;
  const auto position =
      replay_locally(sandbox, {engine, replay.setup, protocol::encode_events(replay.log)}, [&] {
        return practice.is_unfinished() && !std::exchange(has_warned, true)
                   ? "A practice game is unfinished. To discard it, take over again."
                   : "";
      });
  if (position) {
    if (has_warned) {
      practice.discard();
    }
    practice.begin(engine, replay.setup,
                   daemon::forked_log(replay.log, *position, replay.setup.id));
    practice.resume(sandbox, "");
  }
}

}  // namespace

int replay_command(const Settings& settings, const ReplayOptions& options) {
  daemon::silence_log();
  const std::string format = daemon::lower_case(options.format);
  if (!format.empty() && !protocol::lists("dump keys ttyrec asciicast", format)) {
    throw std::runtime_error("there is no format " + daemon::in_quotes(options.format) +
                             "; the formats are: dump, keys, ttyrec, asciicast");
  }
  const std::string bytes = daemon::read_file(options.file, protocol::most_replay_bytes);
  const protocol::Replay replay = about_file(options.file, [&] { return sound_replay(bytes); });
  if (format == "keys") {
    daemon::export_keys(replay.log, print_export);
    return exit_yes;
  }

  const daemon::Sandbox sandbox(settings.engine_limits());
  LocalEngines local_engines(settings, sandbox);
  std::optional<EngineFile> chosen;
  if (!options.engine_file.empty()) {
    chosen = EngineFile::load(sandbox, options.engine_file);
  }
  const daemon::Engine engine = about_file(options.file, [&] {
    daemon::Engine found = local_engines.engine_for(replay, chosen).engine;
    if (!found.has_mode(replay.setup.mode)) {
      throw std::runtime_error("these rules have no mode " + daemon::in_quotes(replay.setup.mode));
    }
    return found;
  });
  if (format.empty()) {
    watch_replay(settings, sandbox, engine, replay);
    return exit_yes;
  }
  about_file(options.file, [&] {
    if (format == "dump") {
      print_export(daemon::export_dump(sandbox, engine, replay.setup, replay.log));
    } else {
      daemon::export_recording(
          sandbox, engine, replay.setup, replay.log,
          format == "ttyrec" ? daemon::Recording::ttyrec : daemon::Recording::asciicast,
          print_export);
    }
  });
  return exit_yes;
}

}  // namespace gloam::ops
