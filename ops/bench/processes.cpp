#include "ops/bench/processes.hpp"

#include <sys/stat.h>

#include <filesystem>

#include "daemon/system/files.hpp"
#include "game/protocol/wire/messages.hpp"

namespace gloam::ops {
namespace {

std::string process_file(const std::string& id, const std::string& name) {
  return daemon::read_file("/proc/" + id + '/' + name, 1024 * 1024);
}

double proportional_kib(const std::string& id) {
  const std::string summary = process_file(id, "smaps_rollup");
  return std::stod(summary.substr(summary.find("\nPss:") + 5));
}

// Engines are children of the main thread.
std::vector<std::string> children_of(pid_t server) {
  const std::string id = std::to_string(server);
  return protocol::split_words(process_file(id, "task/" + id + "/children"));
}

}  // namespace

double daemon_kib(pid_t server) { return proportional_kib(std::to_string(server)); }

double engines_kib(pid_t server) {
  double kib = 0;
  for (const std::string& child : children_of(server)) {
    struct stat scratch {};
    stat(("/proc/" + child + "/fd/" + std::to_string(protocol::scratch_descriptor)).c_str(),
         &scratch);
    kib += proportional_kib(child) + static_cast<double>(scratch.st_blocks) / 2;
  }
  return kib;
}

double guest_processes_kib(pid_t server, int generation) {
  std::vector<std::string> ids = children_of(server);
  std::erase_if(ids, [](const std::string& id) { return process_file(id, "comm") != "bwrap\n"; });
  for (; generation > 1; --generation) {
    for (const std::string& parent : std::exchange(ids, {})) {
      const std::vector<std::string> children = children_of(std::stoi(parent));
      ids.insert(ids.end(), children.begin(), children.end());
    }
  }
  double kib = 0;
  for (const std::string& id : ids) {
    kib += proportional_kib(id);
  }
  return kib;
}

// Any of the server's threads may have started one.
double mirrors_kib(pid_t server) {
  const std::string id = std::to_string(server);
  double kib = 0;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/" + id + "/task")) {
    const std::string list = "task/" + thread.path().filename().string() + "/children";
    for (const std::string& child : protocol::split_words(process_file(id, list))) {
      const std::string words = process_file(child, "cmdline");
      if (words.compare(words.find('\0') + 1, 6, "mirror") == 0) {
        kib += proportional_kib(child);
      }
    }
  }
  return kib;
}

std::size_t child_count(pid_t server) { return children_of(server).size(); }

}  // namespace gloam::ops
