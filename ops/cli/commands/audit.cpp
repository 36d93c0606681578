#include "ops/cli/commands/audit.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <functional>

#include "daemon/base/system/files.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/audit/audit.hpp"
#include "daemon/tournaments/audit/bundle/members.hpp"
#include "daemon/tournaments/audit/make_bundle.hpp"
#include "game/protocol/ledger/entry_lists.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/local/known_keys.hpp"
#include "ops/cli/local/local_engines.hpp"
#include "ops/cli/storage/storage.hpp"
#include "sql/store/ledger/server_keys.hpp"

namespace gloam::ops {
namespace {

using daemon::AuditReport;

void draw_audit_progress(std::size_t done, std::size_t games) {
  constexpr std::size_t width = 40;
  const std::string bar = fmt::format("Replaying [{:<{}}] {} of {}",
                                      std::string(done * width / games, '#'), width, done, games);
  fmt::print(stderr, "\r{}\r", done < games ? bar : std::string(bar.size(), ' '));
}

// Only what can supersede a bundle is kept, since a whole ledger is large.
std::vector<protocol::LedgerEntry> entries_of_tournaments_in(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    daemon::throw_errno("cannot read " + path);
  }
  std::vector<protocol::LedgerEntry> entries;
  try {
    protocol::read_entries(file, [&](const protocol::LedgerEntry& entry) {
      if (entry.kind == "key" || entry.fields.has("tournament")) {
        entries.push_back(entry);
      }
    });
  } catch (const protocol::FormatError& error) {
    throw std::runtime_error(fmt::format("{}: {}", path, error.what()));
  }
  return entries;
}

class Auditor {
 public:
  Auditor(const Settings& settings, const AuditOptions& options)
      : settings_(settings),
        sandbox_(settings.engine_limits()),
        local_engines_(settings, sandbox_) {
    request_.key = options.key ? typed_fingerprint(*options.key) : "";
    std::ranges::transform(options.receipts, std::back_inserter(request_.receipts), typed_receipt);
    request_.tests_luck = !options.skips_luck;
    if (isatty(STDERR_FILENO) != 0) {
      request_.progress = draw_audit_progress;
    }
    if (options.ledger_file) {
      request_.ledger = entries_of_tournaments_in(*options.ledger_file);
    }
    if (options.engine_file) {
      chosen_ = EngineFile::load(sandbox_, *options.engine_file);
      request_.engine = {chosen_->engine, *options.engine_file};
    }
  }

  AuditReport of_tournament(const std::string& name) {
    const daemon::Bundle bundle = stored_bundle(name);
    AuditReport report = daemon::audit_bundle(sandbox_, bundle, request_);
    report.subject = daemon::bundle_file_name(report.tournament);
    return report;
  }

  AuditReport of_file(const std::string& path) {
    AuditReport report;
    try {
      request_.known_keys = request_.key.empty() ? known_keys() : request_.known_keys;
      report =
          of_bytes(daemon::read_file(path, daemon::most_bundle_bytes, require_auditable_start));
      if (!request_.key.empty() && report.verdict() == "sound") {
        remember_key(request_.key, path);
      }
    } catch (const std::runtime_error& error) {
      report.trouble = error.what();
    }
    report.subject = path;
    return report;
  }

 private:
  static void require_auditable_start(std::string_view start) {
    if (!start.starts_with("GLOAM")) {
      daemon::require_tar_start(start);
    }
  }

  daemon::Bundle stored_bundle(const std::string& name) {
    require_existing_storage(settings_);
    const Storage storage(settings_, StorageUse::brief);
    sql::Connection database(storage.url());
    request_.known_keys[protocol::fingerprint(sql::signing_key(database).public_key())] =
        "this server's own";
    return daemon::decode_bundle(daemon::make_bundle(database, name));
  }

  AuditReport of_bytes(std::string bytes) {
    if (!bytes.starts_with("GLOAM")) {
      const daemon::Bundle bundle = daemon::decode_bundle(std::exchange(bytes, {}));
      return daemon::audit_bundle(sandbox_, bundle, request_);
    }
    if (!request_.receipts.empty()) {
      throw std::runtime_error("a replay file has no ledger in which to look for a receipt");
    }
    return daemon::audit_replay(sandbox_, bytes, request_, [&](const protocol::Replay& replay) {
      const EngineFile found = local_engines_.engine_for(replay, chosen_);
      return daemon::ChosenEngine{found.engine, found.path.string()};
    });
  }

  const Settings& settings_;
  daemon::Sandbox sandbox_;
  LocalEngines local_engines_;
  std::optional<EngineFile> chosen_;
  daemon::AuditRequest request_;
};

/// The file is opened before the audit, because the audit may take long and may give up root.
class ReportFile {
 public:
  ReportFile(std::string path, const std::vector<std::string>& subjects) : path_(std::move(path)) {
    for (const std::string& subject : subjects) {
      if (std::error_code absent; std::filesystem::equivalent(path_, subject, absent)) {
        throw std::runtime_error("the report would overwrite " + subject);
      }
    }
    file_.open(path_);
    require_no_error();
  }

  void write(const std::vector<AuditReport>& reports, const std::string& text) {
    file_ << (daemon::lower_case(path_).ends_with(".json") ? daemon::report_json(reports) : text)
          << std::flush;
    require_no_error();
  }

 private:
  void require_no_error() const {
    if (!file_) {
      daemon::throw_errno("cannot write " + path_);
    }
  }

  std::string path_;
  std::ofstream file_;
};

using Shown = std::function<void(AuditReport)>;

int report_audits(const Settings& settings, const AuditOptions& options,
                  const std::function<void(Auditor&, const Shown&)>& audit) {
  if (options.files.size() > 1 && !options.receipts.empty()) {
    throw std::runtime_error("--receipt goes with one bundle");
  }
  Auditor auditor(settings, options);
  std::optional<ReportFile> report_file;
  if (options.report_file) {
    report_file.emplace(*options.report_file, options.files);
  }

  std::vector<AuditReport> reports;
  std::string text;
  int status = exit_yes;
  const auto show = [&](AuditReport report) {
    const bool is_unread = report.fault_count == 0 && report.games == 0 && report.keys.empty() &&
                           !report.trouble.empty();
    const std::string trouble = fmt::format("{}: {}\n", daemon::one_line(report.subject),
                                            daemon::printable(report.trouble));
    const std::string page =
        (text.empty() ? "" : "\n") + (is_unread ? trouble : daemon::report_text(report));
    text += page;
    if (report.verdict() == "incomplete") {
      fmt::print(stderr, "gloam: {}", trouble);
    }
    if (!options.wants_json && !is_unread) {
      fmt::print("{}", page);
    }
    status = std::max(status, report.fault_count > 0 || report.superseded_by ? exit_no
                              : report.trouble.empty()                       ? exit_yes
                                                                             : exit_trouble);
    reports.push_back(std::move(report));
  };
  audit(auditor, show);
  if (options.wants_json) {
    fmt::print("{}", daemon::report_json(reports));
  }
  if (report_file) {
    report_file->write(reports, text);
  }
  return status;
}

}  // namespace

int audit_files_command(const Settings& settings, const AuditOptions& options) {
  return report_audits(settings, options, [&](Auditor& auditor, const Shown& show) {
    for (const std::string& path : options.files) {
      show(auditor.of_file(path));
    }
  });
}

int audit_command(const Settings& settings, const AuditOptions& options) {
  if (options.files.empty() != options.tournament.has_value()) {
    throw std::runtime_error(
        "audit takes one of these: bundles or replay files, or --tournament NAME");
  }
  if (!options.tournament) {
    return audit_files_command(settings, options);
  }
  return report_audits(settings, options, [&](Auditor& auditor, const Shown& show) {
    show(auditor.of_tournament(*options.tournament));
  });
}

}  // namespace gloam::ops
