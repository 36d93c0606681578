#include "daemon/guests/sandbox/short_runs.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "daemon/base/system/child_process.hpp"
#include "daemon/base/system/files.hpp"
#include "daemon/base/system/local_socket.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/guests/folders/players_files.hpp"
#include "daemon/guests/keeper_protocol/messages.hpp"
#include "daemon/guests/sandbox/mirror_process.hpp"
#include "daemon/viewing/recordings/recording_chunks.hpp"
#include "game/protocol/terminal/screen_difference.hpp"
#include "game/protocol/wire/crypto.hpp"
#include "game/protocol/wire/messages.hpp"

namespace gloam::daemon {
namespace {

std::string with_advice(const std::string& complaint) {
  const auto says = [&](const char* words) { return complaint.find(words) != std::string::npos; };
  if (says("Read-only file system")) {
    return complaint + "; a path below /usr or reads must exist on the machine";
  }
  return says("namespace") || says("uid map") || says("loopback") || says("slave")
             ? "this host forbids the namespaces that bubblewrap needs (" + complaint +
                   "); see docs/reference/guests.md"
             : complaint;
}

/// Runs the command. Returns its last line of output if it failed, and otherwise nothing.
std::optional<std::string> failure_of(const GuestSandbox::Words& words,
                                      const GuestSandbox::Words& mirror_words,
                                      const std::shared_ptr<Reaper>& reaper) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(5);
  const std::string next = keeper::framed(std::string(1, static_cast<char>(keeper::Request::next)));
  auto [socket, far_end] = socket_pair("cannot start a guest game");
  MirrorProcess mirror(mirror_words, STDERR_FILENO, reaper);
  ChildProcess process(words, far_end.get(), mirror.sandbox_end());
  far_end = Descriptor();
  protocol::Screen screen;
  send(socket.get(), next.data(), next.size(), MSG_NOSIGNAL);
  for (std::string received, bytes;
       !(bytes = read_by(socket.get(), deadline, "prepare took over five minutes")).empty();) {
    received += bytes;
    if (const auto payload = protocol::take_frame(received)) {
      protocol::apply_difference(screen, keeper::Frame::decode(*payload).difference);
      send(socket.get(), next.data(), next.size(), MSG_NOSIGNAL);
    }
  }
  const ChildProcess::End end = process.stop();
  if (const std::string failure = mirror.await_end(std::chrono::minutes(1)); !failure.empty()) {
    throw std::runtime_error(failure);
  }
  if (!end.complaint.empty()) {
    throw std::runtime_error(with_advice(end.complaint));
  }
  std::string last_words = fmt::format("status {}", end.status);
  for (int row = 0; row < screen.size().rows; ++row) {
    last_words = screen.row_text(row).empty() ? last_words : screen.row_text(row);
  }
  return end.status == 0 ? std::nullopt : std::optional(last_words);
}

}  // namespace

void check_in_sandbox(const GuestSandbox& sandbox, const GuestPaths& places,
                      const GuestEntry& entry) {
  // The trial is outside the folder of running games, so that no other node sweeps it away.
  const std::string key = "../trial-" + protocol::to_hex(protocol::random_bytes32()).substr(0, 8);
  const std::shared_ptr<void> tidying(nullptr, [&](void*) {
    std::error_code left;
    remove_all(places.sitting_folder(key), left);
  });
  make_folder(places.home(key));
  // There is no reserve, or starting on a full disk would turn the game off until the next start.
  const auto run = [&](const GuestSandbox::Words& command) {
    return failure_of(
        sandbox.for_game(
            entry, {.key = key, .player = "gloam", .command = command, .writes_caches = true}),
        sandbox.for_mirror(entry, key, 0), sandbox.reaper());
  };
  if (run({"/bin/sh", "-c", R"(test -f "$0" && test -x "$0")", entry.command.front()})) {
    throw std::runtime_error(fmt::format(
        access(entry.command.front().c_str(), X_OK) == 0
            ? fmt::runtime("its program {} cannot be run in the sandbox: is its folder in reads?")
            : fmt::runtime("its program {} is missing, or may not be run"),
        entry.command.front()));
  }
  if (const auto failure =
          entry.before.empty() ? std::nullopt : run({"/bin/sh", "-nc", entry.before})) {
    throw std::runtime_error("before: " + *failure);
  }
  if (const auto failure = entry.prepare.empty() ? std::nullopt : run(entry.prepare)) {
    throw std::runtime_error("prepare failed: " + *failure);
  }
}

std::vector<sql::RecordingChunk> convert_ttyrec_in_sandbox(const GuestSandbox& sandbox,
                                                           const std::string& game,
                                                           const std::string& ttyrec) {
  constexpr std::size_t most_bytes = std::size_t{256} << 20;
  const std::string action = "cannot play a recording";
  const std::string too_long = "that recording is too long to play here, but can be downloaded";
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  const Descriptor input(checked(memfd_create("ttyrec", MFD_CLOEXEC), action));
  write_all(input.get(), ttyrec, action);
  checked(lseek(input.get(), 0, SEEK_SET), action);
  auto [socket, far_end] = socket_pair("cannot start a guest game");
  ChildProcess process(sandbox.for_converting(game, ttyrec), input.get(), far_end.get());
  far_end = Descriptor();

  ChunkWriter writer;
  std::vector<sql::RecordingChunk> chunks;
  std::size_t total = 0;
  const auto seal = [&](bool takes_open) {
    for (sql::RecordingChunk& chunk : writer.take(takes_open)) {
      total += chunks.emplace_back(compressed(std::move(chunk))).frames.size();
    }
    if (total > most_bytes) {
      throw Refusal(too_long);
    }
  };
  protocol::Screen screen({0, 0});
  for (std::string received, bytes; !(bytes = read_by(socket.get(), deadline, too_long)).empty();) {
    received += bytes;
    while (const auto frame = protocol::take_frame(received)) {
      protocol::Reader in(*frame);
      const std::chrono::milliseconds time(in.number(std::uint64_t{1} << 50));
      const std::string_view difference = in.raw(in.remaining());
      protocol::apply_difference(screen, difference);
      writer.add(time, screen, difference);
    }
    seal(false);
  }
  if (const ChildProcess::End end = process.stop(); end.status != 0) {
    throw Refusal("that recording cannot be played here, but can be downloaded");
  }
  seal(true);
  return chunks;
}

}  // namespace gloam::daemon
