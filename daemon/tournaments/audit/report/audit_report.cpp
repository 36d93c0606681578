#include "daemon/tournaments/audit/report/audit_report.hpp"

#include <fmt/core.h>

namespace gloam::daemon {

void AuditReport::add(Fault fault) {
  constexpr std::size_t longest_name = 64;
  constexpr std::size_t longest_cause = 400;
  ++fault_count;
  if (faults.size() < most_faults) {
    fault.player = fault.player.substr(0, longest_name);
    fault.what = fault.what.substr(0, longest_cause);
    faults.push_back(std::move(fault));
  }
}

std::string AuditReport::verdict() const {
  return fault_count > 0   ? "faulty"
         : superseded_by   ? "superseded"
         : trouble.empty() ? "sound"
                           : "incomplete";
}

std::string rebuilding_command(const std::string& source_commit) {
  // People paste the command into a shell, so only a hash may go into it.
  if (source_commit.size() < 40 ||
      source_commit.find_first_not_of("0123456789abcdef") != std::string::npos) {
    return "";
  }
  return fmt::format(
      "git checkout {} &&\ncmake --preset serve && cmake --build build --target gloam-engine",
      source_commit);
}

}  // namespace gloam::daemon
