#include "ops/cli/storage/private_cluster.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/un.h>
#include <unistd.h>

#include "daemon/base/system/text.hpp"
#include "ops/cli/storage/kernel.hpp"
#include "ops/cli/storage/service_user.hpp"
#include "sql/store/database/schema.hpp"

namespace gloam::ops {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using daemon::Descriptor;

constexpr auto poll_period = 20ms;

Descriptor open_lock_file(const fs::path& path) {
  return Descriptor(daemon::checked(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600),
                                    "cannot write " + path.string()));
}

bool is_marked(const Descriptor& file) {
  struct flock probe {
    .l_type = F_WRLCK
  };
  return fcntl(file.get(), F_OFD_GETLK, &probe) == 0 && probe.l_type != F_UNLCK;
}

void check_socket_folder(const std::string& folder) {
  constexpr std::size_t most_bytes = sizeof(sockaddr_un::sun_path) - sizeof "/.s.PGSQL.5432";
  if (folder.size() > most_bytes) {
    throw std::runtime_error("the data folder's path is too long for the database's socket, by " +
                             std::to_string(folder.size() - most_bytes) + " bytes: " + folder);
  }
  if (folder.find_first_of(",'\"\\") != std::string::npos) {
    throw std::runtime_error(
        "PostgreSQL cannot use a data folder with a comma, quote or backslash in its path: " +
        folder);
  }
}

}  // namespace

PrivateCluster::PrivateCluster(const Settings& settings, StorageUse storage_use)
    : folder_(cluster_folder(settings)),
      programs_(postgres_programs(settings)),
      server_mark_(open_lock_file(folder_ / "server.lock")) {
  require_supported_linux();
  check_socket_folder(folder_.string());
  supervisor_ = std::jthread([this](const std::stop_token& stop) { supervise(stop); });
  await_readiness();
  if (storage_use == StorageUse::lasting) {
    struct flock mark {
      .l_type = F_RDLCK
    };
    fcntl(server_mark_.get(), F_OFD_SETLK, &mark);
  }
}

std::string PrivateCluster::url_of(std::string_view database) const {
  return "host='" + folder_.string() + "' port=5432 user=gloam dbname=" + std::string(database);
}

// A cluster that a brief command runs is about to stop, so it is used only as a last resort.
void PrivateCluster::await_readiness() {
  const auto start = std::chrono::steady_clock::now();
  for (;; std::this_thread::sleep_for(poll_period)) {
    const auto waited = std::chrono::steady_clock::now() - start;
    if (const std::lock_guard lock(mutex_); failure_count_ >= 3) {
      throw std::runtime_error(failure_);
    }
    try {
      if (is_run_here_ || is_marked(server_mark_) || waited > 10s) {
        sql::Connection maintenance(url_of("postgres"));
        sql::create_database_if_missing(maintenance);
        return;
      }
    } catch (const sql::DatabaseError&) {
      if (waited > 5min) {  // recovery after a crash can take long
        throw;
      }
    }
  }
}

void PrivateCluster::supervise(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    try {
      Descriptor lock = open_lock_file(folder_ / "postgres.lock");
      if (flock(lock.get(), LOCK_EX | LOCK_NB) == 0) {
        run_postgres(stop, std::move(lock));
      }
      std::this_thread::sleep_for(poll_period);
    } catch (const std::exception& error) {
      std::unique_lock lock(mutex_);
      failure_ = error.what();
      const int count = ++failure_count_;
      lock.unlock();
      std::this_thread::sleep_for(std::min(count, 10) * 100ms);
    }
  }
}

// Every process of the cluster inherits the lock, so it is free only when the last has gone.
void PrivateCluster::run_postgres(const std::stop_token& stop, Descriptor lock) {
  if (!exists(folder_ / "cluster")) {
    create_cluster(lock.get());
  }
  require_fitting_programs(programs_, folder_);
  // Errors are logged tersely, because their details can quote a seed.
  Child postgres({.arguments = {programs_ / "postgres", "-D", folder_ / "cluster", "-k", folder_,
                                "--port=5432", "--listen_addresses=", "--log_checkpoints=off",
                                "--log_error_verbosity=terse"},
                  .log = folder_ / "postgres.log",
                  .stop_signal = SIGINT,
                  .inherited_descriptor = lock.get()});
  lock = Descriptor();
  is_run_here_ = true;
  while (!stop.stop_requested()) {
    if (!postgres.is_running()) {
      is_run_here_ = false;
      throw std::runtime_error("PostgreSQL stopped: " + last_logged_error());
    }
    std::this_thread::sleep_for(poll_period);
  }
}

// The cluster is made under another name, so that a half-made one is never used.
void PrivateCluster::create_cluster(int lock) const {
  const fs::path draft = folder_ / "cluster.new";
  fs::remove_all(draft);
  Child initdb({.arguments = {programs_ / "initdb", "-D", draft, "--username=gloam", "--auth=trust",
                              "--encoding=UTF8", "--locale=C", "--data-checksums"},
                .log = folder_ / "postgres.log",
                .inherited_descriptor = lock});
  if (!initdb.wait()) {
    throw std::runtime_error("PostgreSQL's initdb failed: " + last_logged_error());
  }
  fs::rename(draft, folder_ / "cluster");
}

std::string PrivateCluster::last_logged_error() const {
  const fs::path path = folder_ / "postgres.log";
  constexpr off_t tail_bytes = 4096;
  const Descriptor log(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  // On a shorter file this fails, and reading starts at the beginning.
  lseek(log.get(), -tail_bytes, SEEK_END);
  std::string complaint;
  for (const std::string& line :
       daemon::lines_of(daemon::read_all(log.get(), tail_bytes, "cannot read " + path.string()))) {
    for (const char* const mark : {"FATAL:", "PANIC:", "error:"}) {
      if (const std::size_t at = line.find(mark); at != std::string::npos) {
        complaint = std::string(daemon::trimmed(line.substr(at + 6))) + "; ";
      }
    }
  }
  return complaint + "see " + path.string();
}

}  // namespace gloam::ops
