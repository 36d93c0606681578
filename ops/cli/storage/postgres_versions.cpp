#include "ops/cli/storage/postgres_versions.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "daemon/base/system/files.hpp"
#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/fields.hpp"
#include "ops/cli/storage/child.hpp"
#include "ops/cli/storage/service_user.hpp"

namespace gloam::ops {
namespace {

namespace fs = std::filesystem;

constexpr const char* debian_postgres_folder = "/usr/lib/postgresql";

fs::path debian_programs(std::int64_t version) {
  return fs::path(debian_postgres_folder) / std::to_string(version) / "bin";
}

/// Returns 0 if there is no cluster.
std::int64_t cluster_version(const fs::path& folder) {
  const fs::path file = folder / "cluster/PG_VERSION";
  std::error_code unreadable;  // Entering the data folder reports this error later.
  return exists(file, unreadable)
             ? protocol::parse_integer(daemon::trimmed(daemon::read_file(file, 1024))).value_or(0)
             : 0;
}

std::int64_t newest_debian_version() {
  std::int64_t version = 0;
  std::error_code missing;
  for (const fs::path& folder : fs::directory_iterator(debian_postgres_folder, missing)) {
    if (exists(folder / "bin/initdb")) {
      version = std::max(version, protocol::parse_integer(folder.filename().string()).value_or(0));
    }
  }
  return version;
}

/// Parses output such as "postgres (PostgreSQL) 17.2". Returns 0 if it has no version.
std::int64_t programs_version(const fs::path& programs, const fs::path& folder) {
  constexpr std::string_view before = "(PostgreSQL) ";
  const fs::path file = folder / "version.txt";
  fs::remove(file);
  Child({.arguments = {programs / "postgres", "--version"}, .log = file}).wait();
  const std::string answer = daemon::read_file(file, 65536);
  fs::remove(file);
  const std::size_t place = answer.find(before);
  return place == std::string::npos
             ? 0
             : std::strtol(answer.c_str() + place + before.size(), nullptr, 10);
}

}  // namespace

fs::path postgres_programs(const Settings& settings) {
  if (!settings.database_programs.empty()) {
    return fs::absolute(settings.database_programs);
  }
  std::int64_t version = cluster_version(cluster_folder(settings));
  if (version == 0) {
    version = newest_debian_version();
  }
  if (version == 0) {
    throw std::runtime_error("PostgreSQL is not installed: install it, or use --database URL");
  }
  return debian_programs(version);
}

void require_fitting_programs(const fs::path& programs, const fs::path& folder) {
  const std::int64_t made_by = cluster_version(folder);
  const bool are_debians = programs == debian_programs(made_by);
  if (made_by == 0 || (are_debians && exists(programs / "postgres"))) {
    return;
  }
  std::string trouble = "which is not installed";
  if (!are_debians) {
    const std::int64_t version = programs_version(programs, folder);
    if (version == made_by || version == 0) {
      return;
    }
    trouble = fmt::format("but database.programs names PostgreSQL {}", version);
  }
  throw std::runtime_error(fmt::format(
      "the database in {0} was made by PostgreSQL {1}, {2}. To move it to another version: (1) "
      "have "
      "the package postgresql-{1} installed, or add --set database.programs=FOLDER for its "
      "programs "
      "to the next step; (2) gloam backup moving.backup --data {3} --move-to \"$(gloam move-code "
      "--data {3})\"; (3) mv {0} {0}-{1}; "
      "(4) gloam restore moving.backup --data {3}",
      folder.string(), made_by, trouble, folder.parent_path().string()));
}

Settings with_cluster_own_programs(Settings settings) {
  if (exists(debian_programs(cluster_version(cluster_folder(settings))) / "postgres")) {
    settings.database_programs.clear();
  }
  return settings;
}

}  // namespace gloam::ops
