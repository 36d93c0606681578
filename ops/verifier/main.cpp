// gloam-verify: the checks of `gloam` that need no server, as one static program.

#include <CLI/CLI.hpp>

#include <csignal>
#include <cstdio>
#include <fstream>

#include "daemon/base/system/descriptor.hpp"
#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/crypto.hpp"
#include "ops/cli/commands/audit.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/commands/ledger.hpp"

namespace gloam::ops {
namespace {

enum class FileKind { replay, bundle, ledger };

FileKind kind_of_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    daemon::throw_errno("cannot read " + path);
  }
  std::string start(64, ' ');
  file.read(start.data(), std::ssize(start));
  const std::string_view text = daemon::trimmed(daemon::without_byte_order_mark(start));
  if (text.starts_with('{') || text.starts_with('[')) {
    return FileKind::ledger;
  }
  return start.starts_with("GLOAM") ? FileKind::replay : FileKind::bundle;
}

int check(const AuditOptions& options) {
  const FileKind kind = kind_of_file(options.files.front());
  if (kind == FileKind::bundle) {
    return audit_files_command({}, options);
  }
  if (options.ledger_file || options.report_file || options.skips_luck) {
    throw std::runtime_error("--ledger, --report and --no-luck go with a tournament's bundle");
  }
  if (kind == FileKind::ledger) {
    if (options.files.size() > 1 || options.engine_file || (options.key && options.key->empty())) {
      throw std::runtime_error(
          "a ledger is one file, with a --key that is not empty and no --engine");
    }
    return ledger_file_command(
        {options.files.front(), options.key.value_or(""), options.receipts, options.wants_json});
  }
  if (options.engine_file.value_or("").empty() || !options.receipts.empty()) {
    throw std::runtime_error(
        "a replay needs --engine FILE, which its game's page offers, and takes no --receipt");
  }
  return verify_files_command({}, {.files = options.files,
                                   .key = options.key,
                                   .engine_file = *options.engine_file,
                                   .wants_json = options.wants_json});
}

int run_verifier(int argc, char** argv) {
  CLI::App app("Verifies a replay of Gloam, audits a tournament's bundle, or checks a ledger.",
               "gloam-verify");
  AuditOptions options;
  // An empty value, as from an unset variable, must not pass for no option.
  const auto add_text = [&](const char* flag, const char* value_name,
                            std::optional<std::string>& text, const char* purpose) {
    app.add_option_function<std::string>(
           flag, [&text](const std::string& value) { text = value; }, purpose)
        ->type_name(value_name);
  };
  app.add_option("FILE", options.files, "Replay files, bundles, or a ledger")->required();
  add_text("--engine", "FILE", options.engine_file, "The engine that knows the game's rules");
  add_text("--key", "FINGERPRINT", options.key, "Insist on this signing key");
  add_text("--ledger", "FILE", options.ledger_file,
           "A later ledger, to see if a bundle is superseded");
  add_text("--report", "FILE", options.report_file, "Also write a bundle's report here");
  app.add_option("--receipt", options.receipts, "Look for a player's receipt; may be repeated")
      ->type_name("RECEIPT")
      ->allow_extra_args(false);
  app.add_flag("--no-luck", options.skips_luck, "Leave out a bundle's test of luck");
  app.add_flag("--json", options.wants_json, "Print one JSON document");
  app.set_version_flag("--version", GLOAM_VERSION);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? exit_yes : exit_trouble;
  }
  return check(options);
}

}  // namespace
}  // namespace gloam::ops

int main(int argc, char** argv) {
  using namespace gloam;
  std::signal(SIGPIPE, SIG_IGN);
  try {
    protocol::start_crypto();
    return ops::run_verifier(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "gloam-verify: %s\n", daemon::one_line(error.what()).c_str());
    return ops::exit_trouble;
  }
}
