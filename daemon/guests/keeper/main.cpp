// gloam-keeper, which the daemon starts inside a guest game's sandbox:
//   gloam-keeper keep CHARSET COLUMNS ROWS SIGNAL SAVE_SECONDS MEMORY_MIB FILE_MIB KEYS COMMAND...
//   gloam-keeper develop CHARSET
// The verbs hand-over and mirror are in daemon/guests/mirror/mirroring.hpp.

#include <sys/prctl.h>
#include <unistd.h>

#include <cstdio>
#include <span>

#include "daemon/guests/keeper/parts/confinement.hpp"
#include "daemon/guests/keeper/parts/pty_supervisor.hpp"
#include "daemon/guests/keeper/parts/ttyrec_converter.hpp"
#include "daemon/guests/mirror/mirroring.hpp"

namespace gloam::keeper {
namespace {

int run_keeper(std::span<char*> words) {
  constexpr std::size_t first_of_command = 10;
  const std::string_view verb = words.size() > 1 ? words[1] : "";
  const Charset charset =
      words.size() > 2 && words[2] == std::string_view("CP437") ? Charset::cp437 : Charset::utf8;
  if (verb == "hand-over" && words.size() > 4) {
    daemon::hand_folders_to_mirror(words.subspan(2));
  }
  if (verb == "mirror" && words.size() > 6) {
    return daemon::run_mirror(words.subspan(2));
  }
  if (verb == "develop") {
    limit_resources(2048, 0);
    restrict_keeper_syscalls();
    convert_ttyrec_to_frames(charset);
    return 0;
  }
  if (verb != "keep" || words.size() <= first_of_command || getpid() != 1) {
    throw std::runtime_error("this program is for `gloam serve` to start");
  }
  const auto number = [&](std::size_t index) { return std::stoi(words[index]); };
  prctl(PR_SET_DUMPABLE, 0);
  limit_resources(number(7), number(8));
  return PtySupervisor({.size = protocol::drawable_size(number(3), number(4)),
                        .charset = charset,
                        .save_signal = number(5),
                        .save_keys = words[9],
                        .save_time = std::chrono::seconds(number(6)),
                        .command = &words[first_of_command]})
      .run();
}

}  // namespace
}  // namespace gloam::keeper

int main(int count, char** words) {
  try {
    return gloam::keeper::run_keeper({words, static_cast<std::size_t>(count)});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "gloam-keeper: %s\n", error.what());
    return 125;
  }
}
