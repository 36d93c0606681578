#pragma once

#include <functional>

#include "daemon/tournaments/audit/bundle/contents.hpp"
#include "daemon/tournaments/audit/checks/audit_request.hpp"
#include "daemon/tournaments/audit/report/audit_report.hpp"

namespace gloam::daemon {

/// Needs no database and no network, and goes on after a fault. Throws if the chosen engine is not
/// of the ruleset.
AuditReport audit_bundle(const Sandbox& sandbox, const Bundle& bundle, const AuditRequest& request);

/// Audits one replay file, with the engine from `engine_for` and not the request's. Throws
/// FormatError if the file cannot be read.
AuditReport audit_replay(const Sandbox& sandbox, std::string_view file, const AuditRequest& request,
                         const std::function<ChosenEngine(const protocol::Replay&)>& engine_for);

}  // namespace gloam::daemon
