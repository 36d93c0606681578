#include "ops/bench/load/process_usage.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "game/protocol/wire/messages.hpp"

namespace gloam::ops {
namespace {

std::filesystem::path folder_of_process(pid_t id) { return "/proc/" + std::to_string(id); }

// Returns an empty string if the process has ended.
std::string text_in_proc(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

long number_after(const std::string& text, const std::string& label) {
  const std::size_t at = text.find(label);
  return at == std::string::npos ? 0 : std::stol(text.substr(at + label.size(), 32));
}

double seconds_on(clockid_t clock) {
  timespec used{};
  clock_gettime(clock, &used);
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

// Adds cutime and cstime of proc(5), which are the 14th and 15th fields after the name.
double seconds_of_ended_children(const std::string& stat) {
  const auto fields = protocol::split_words(stat.substr(stat.rfind(')') + 1));
  return fields.size() < 15 ? 0
                            : (std::stod(fields[13]) + std::stod(fields[14])) /
                                  static_cast<double>(sysconf(_SC_CLK_TCK));
}

}  // namespace

void ServerShares::add(const ServerShares& other) {
  daemon += other.daemon;
  engines += other.engines;
  viewers += other.viewers;
  postgres += other.postgres;
}

ProcessUsage::ProcessUsage(pid_t server) {
  const std::string status = text_in_proc(folder_of_process(server) / "status");
  servers_filters_ = number_after(status, "Seccomp_filters:");
  is_gloam_ = status.starts_with("Name:\tgloam");
  add_process_tree(server, nullptr);
}

void ProcessUsage::add_process_tree(pid_t id, Kind parents_children_kind) {
  const auto folder = folder_of_process(id);
  const std::string status = text_in_proc(folder / "status");
  clockid_t clock = 0;
  if (status.empty() || clock_getcpuclockid(id, &clock) != 0) {
    return;
  }
  Process process{
      .kind = &ServerShares::daemon,
      .children_kind = is_gloam_ ? &ServerShares::engines : &ServerShares::daemon,
      .parents_children_kind = parents_children_kind,
      .seconds = seconds_on(clock),
      .ended_childrens_seconds = seconds_of_ended_children(text_in_proc(folder / "stat"))};
  // Every engine has the sandbox's filter, and a playing one adds its own.
  const long filters = number_after(status, "Seccomp_filters:") - servers_filters_;
  if (status.starts_with("Name:\tpostgres")) {
    process.kind = process.children_kind = &ServerShares::postgres;
  } else if (is_gloam_ && filters > 0) {
    process.kind = filters > 1 ? &ServerShares::engines : &ServerShares::viewers;
  }
  processes_[id] = process;

  std::error_code gone;
  for (std::filesystem::directory_iterator task(folder / "task", gone), end; task != end;
       task.increment(gone)) {
    std::istringstream children(text_in_proc(task->path() / "children"));
    for (pid_t child = 0; children >> child;) {
      add_process_tree(child, process.children_kind);
    }
  }
}

ServerShares ProcessUsage::seconds_since(const ProcessUsage& before) const {
  ServerShares used;
  ServerShares of_ended;
  for (const auto& [id, process] : processes_) {
    const auto found = before.processes_.find(id);
    const Process earlier = found == before.processes_.end() ? Process() : found->second;
    used.*process.kind += process.seconds - earlier.seconds;
    of_ended.*process.children_kind +=
        process.ended_childrens_seconds - earlier.ended_childrens_seconds;
  }
  for (const auto& [id, process] : before.processes_) {
    if (!processes_.contains(id) && process.parents_children_kind != nullptr) {
      of_ended.*process.parents_children_kind -= process.seconds + process.ended_childrens_seconds;
    }
  }
  for (const Kind kind : {&ServerShares::daemon, &ServerShares::engines, &ServerShares::postgres}) {
    used.*kind += std::max(of_ended.*kind, 0.0);
  }
  return used;
}

ServerShares ProcessUsage::kib() const {
  ServerShares sizes;
  for (const auto& [id, process] : processes_) {
    const auto folder = folder_of_process(id);
    if (access((folder / "smaps_rollup").c_str(), R_OK) != 0 && errno == EACCES) {
      throw std::runtime_error("only root may read the memory of process " + std::to_string(id));
    }
    sizes.*process.kind +=
        static_cast<double>(number_after(text_in_proc(folder / "smaps_rollup"), "\nPss:"));
    if (struct stat scratch{};
        process.kind == &ServerShares::engines &&
        stat((folder / "fd" / std::to_string(protocol::scratch_descriptor)).c_str(), &scratch) ==
            0) {
      sizes.engines += static_cast<double>(scratch.st_blocks) / 2;
    }
  }
  return sizes;
}

ServerShares ProcessUsage::counts() const {
  ServerShares counts;
  for (const auto& [id, process] : processes_) {
    ++(counts.*process.kind);
  }
  return counts;
}

double own_seconds() { return seconds_on(CLOCK_PROCESS_CPUTIME_ID); }

double idle_seconds() {
  // The first line is "cpu", then user, nice, system, idle and waiting for a disk.
  const auto fields = protocol::split_words(text_in_proc("/proc/stat").substr(0, 200));
  return (std::stod(fields.at(4)) + std::stod(fields.at(5))) /
         static_cast<double>(sysconf(_SC_CLK_TCK));
}

double descriptor_count(pid_t process) {
  return static_cast<double>(
      std::distance(std::filesystem::directory_iterator(folder_of_process(process) / "fd"), {}));
}

}  // namespace gloam::ops
