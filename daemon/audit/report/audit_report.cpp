#include "daemon/audit/report/audit_report.hpp"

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
  return fault_count > 0 ? "faulty" : trouble.empty() ? "sound" : "incomplete";
}

}  // namespace gloam::daemon
