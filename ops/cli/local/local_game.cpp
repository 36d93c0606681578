#include "ops/cli/local/local_game.hpp"

#include <fmt/core.h>
#include <pwd.h>
#include <unistd.h>

#include <csignal>

#include "daemon/base/system/files.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/play/live_game.hpp"
#include "daemon/server/lane_sizes.hpp"
#include "game/protocol/replay/replay_file.hpp"
#include "ops/cli/local/console.hpp"
#include "ops/cli/local/options_file.hpp"

namespace gloam::ops {
namespace {

struct Outcome {
  std::optional<protocol::Ending> ending;
  std::string failure;
};

class FileStore : public daemon::GameStore {
 public:
  FileStore(daemon::Loop& loop, std::filesystem::path data_folder, SaveFile& save, Outcome& outcome)
      : loop_(loop), data_folder_(std::move(data_folder)), save_(save), outcome_(outcome) {}

  void append(std::uint32_t /*first_event*/, const protocol::Log& events, Appended done) override {
    write([&] { save_.append(events); },
          [events, done](bool is_held) { done(is_held ? std::optional(events) : std::nullopt); });
  }

  void keep_options(const protocol::Fields& options, Written done) override {
    write([&] { write_options(data_folder_, options); }, done);
  }

  void note_progress(std::uint32_t /*shown*/, const protocol::Fields& /*status*/) override {}
  void note_milestone(std::uint32_t /*number*/, const protocol::Fields& /*milestone*/) override {}

  /// A local game is replayed from its first event.
  void keep_save(const daemon::GuestSave& /*save*/, Written done) override { report(done); }

  void end(const protocol::Ending& ending, Written done) override {
    outcome_.ending = ending;
    report(done);
  }

  void release(Written done) override { report(done); }

 private:
  void write(const daemon::Task& task, const Written& done) {
    try {
      task();
    } catch (const std::system_error& error) {
      outcome_.failure = error.what();
    }
    report(done);
  }

  void report(const Written& done) {
    loop_.post([done, is_written = outcome_.failure.empty()] { done(is_written); });
  }

  daemon::Loop& loop_;
  std::filesystem::path data_folder_;
  SaveFile& save_;
  Outcome& outcome_;
};

std::optional<protocol::Ending> play_locally(const Settings& settings,
                                             const daemon::Sandbox& sandbox,
                                             const daemon::Engine& engine, SaveFile& save) {
  const protocol::Fields options = read_options(settings.data_folder);
  daemon::Loop loop;
  daemon::Scheduler scheduler(daemon::Scheduler::connecting_to(""), daemon::lane_sizes());
  Outcome outcome;
  Console console(loop);
  daemon::Terminal terminal(loop, console, Console::kind());
  console.serve(terminal);

  daemon::LiveGame game(
      {loop, scheduler}, sandbox, {engine, save.setup(), save.encoded_log()}, options,
      std::make_unique<FileStore>(loop, settings.data_folder, save, outcome), [] {});
  game.attach(terminal, [&](daemon::GameExit exit) {
    if (exit == daemon::GameExit::engine_failed) {
      outcome.failure = game.fault();
    }
    terminal.close(0, "");
  });
  loop.on_signals({SIGINT, SIGTERM, SIGHUP}, [&] { game.leave(daemon::GameExit::left); });
  const auto working = scheduler.start();
  loop.run();
  if (!outcome.failure.empty()) {
    throw std::runtime_error(outcome.failure);
  }
  return outcome.ending;
}

}  // namespace

std::string local_player_name() {
  const passwd* const user = getpwuid(getuid());
  return user != nullptr ? daemon::printable(user->pw_name).substr(0, 20) : "wanderer";
}

bool play_and_report(const Settings& settings, const daemon::Sandbox& sandbox,
                     const daemon::Engine& engine, SaveFile& save, std::filesystem::path out_file,
                     std::string_view resumer) {
  const auto ending = play_locally(settings, sandbox, engine, save);
  const protocol::Replay replay{.setup = save.setup(),
                                .commitments = protocol::commit_to(save.setup()),
                                .engine_hash = engine.image->hash(),
                                .source_commit = engine.hello.text("commit"),
                                .log = protocol::decode_events(save.encoded_log()),
                                .result = ending ? ending->result : protocol::Fields()};
  if (out_file.empty() && ending) {
    out_file =
        settings.data_folder / "replays" /
        fmt::format("{}-{}.gloam", replay.setup.mode, replay.result.text("hash").substr(0, 12));
    daemon::make_folder(out_file.parent_path());
  }
  if (!out_file.empty()) {
    daemon::write_file(out_file, protocol::encode_replay(replay));
  }
  if (ending) {
    save.remove();
    fmt::print("{}\nThe replay is in {}\n", ending->dump, out_file.string());
  } else {
    fmt::print("Your game is saved. {} resumes it.\n", resumer);
  }
  return ending.has_value();
}

}  // namespace gloam::ops
