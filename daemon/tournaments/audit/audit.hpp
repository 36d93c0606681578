#pragma once

#include <functional>

#include "daemon/tournaments/audit/bundle/contents.hpp"
#include "daemon/tournaments/audit/checks/audit_request.hpp"
#include "daemon/tournaments/audit/report/audit_report.hpp"

namespace gloam::daemon {

/// Needs no database and no network, and goes on after a fault. Throws if the chosen engine is not
/// of the ruleset.
AuditReport audit_bundle(const Sandbox& sandbox, const Bundle& bundle, const AuditRequest& request);

/// Of one replay file. `engine_for` is asked in place of the request. Throws FormatError for a file
/// that cannot be read.
AuditReport audit_replay(const Sandbox& sandbox, std::string_view file, const AuditRequest& request,
                         const std::function<ChosenEngine(const protocol::Replay&)>& engine_for);

}  // namespace gloam::daemon
