#include "ops/bench/load/nethack.hpp"

#include <fmt/core.h>
#include <libssh/libssh.h>
#include <netinet/in.h>
#include <pwd.h>
#include <sys/socket.h>
#include <unistd.h>

#include <thread>

#include "daemon/base/system/descriptor.hpp"
#include "daemon/base/system/files.hpp"
#include "daemon/base/system/text.hpp"
#include "ops/bench/load/walk.hpp"

namespace gloam::ops {
namespace {

constexpr const char* sshd_program = "/usr/sbin/sshd";
constexpr const char* ttyrec_program = "/usr/bin/ttyrec";
constexpr const char* nethack_program = "/usr/lib/games/nethack/nethack-console";

constexpr const char* sshd_configuration = R"(ListenAddress 127.0.0.1:{1}
HostKey {0}/host_key
AuthorizedKeysFile {0}/authorized_keys
AuthenticationMethods publickey
ForceCommand exec /bin/sh {0}/play
DisableForwarding yes
PermitUserRC no
StrictModes no
UsePAM no
PidFile none
MaxStartups 1000
AcceptEnv LANG
)";

// With -d, NetHack keeps its scores and saves in that folder. With mention_walls, a bump has an
// answer, as it has in Gloam.
constexpr const char* nethack_launcher = R"sh(set -e
cd "$(mktemp -d {0}/game-XXXXXX)"
mkdir save
touch perm record logfile xlogfile
ln -s /usr/lib/games/nethack/nhdat /usr/lib/games/nethack/symbols .
export SHELL=/bin/sh
export NETHACKOPTIONS='role:Valkyrie,race:dwarf,gender:female,align:lawful,color,time,mention_walls,!legacy,!news,!mail,!bones'
exec {1} -e "exec {0}/nethack -d $PWD -u bench" ttyrec
)sh";

int unused_loopback_port() {
  const std::string action = "cannot find a free port";
  const daemon::Descriptor probe(
      daemon::checked(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), action));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  daemon::checked(bind(probe.get(), reinterpret_cast<sockaddr*>(&address), size), action);
  daemon::checked(getsockname(probe.get(), reinterpret_cast<sockaddr*>(&address), &size), action);
  return ntohs(address.sin_port);
}

void write_peer_files(const std::filesystem::path& folder, int port,
                      const daemon::SshKey& client_key) {
  namespace fs = std::filesystem;
  daemon::make_folder(folder);
  fs::permissions(folder, fs::perms::owner_all);
  if (ssh_pki_export_privkey_file(new_client_key().get(), nullptr, nullptr, nullptr,
                                  (folder / "host_key").c_str()) != SSH_OK) {
    throw std::runtime_error("cannot write a host key in " + folder.string());
  }
  fs::permissions(folder / "host_key", fs::perms::owner_read);
  daemon::write_file(folder / "authorized_keys", daemon::key_text(client_key.get()) + '\n');
  daemon::write_file(folder / "sshd_config",
                     fmt::format(sshd_configuration, folder.string(), port));
  daemon::write_file(folder / "play",
                     fmt::format(nethack_launcher, folder.string(), ttyrec_program));
  // A copy is not setgid, so it cannot write the system's scores.
  daemon::write_file(folder / "nethack", daemon::read_file(nethack_program, 64 * 1024 * 1024),
                     0700);
}

class NethackTypist : public Typist {
 public:
  explicit NethackTypist(unsigned seed) : walk_(seed) {}

  LoginPlan login_plan() const override {
    const passwd* const user = getpwuid(geteuid());
    return {.name = user != nullptr ? user->pw_name : "", .command = "nethack", .mark = "Dlvl:"};
  }

  void see(std::string_view bytes) override { answer_ += bytes; }

  std::optional<std::string> next_key() override {
    const std::string answer = std::exchange(answer_, {});
    const auto says = [&](const char* text) { return answer.find(text) != std::string::npos; };
    if (says("You die") || says("possessions identified")) {
      return std::nullopt;
    }
    // Silence may mean a prompt that was missed.
    const bool is_after_prompt = std::exchange(has_dismissed_, false);
    if (says("--More--") || says("[yn") || (answer.empty() && !is_after_prompt)) {
      has_dismissed_ = true;
      return says("--More--") ? " " : "\x1b";
    }
    return std::string(1, walk_.next(says("It's ") || says("diagonally")));
  }

 private:
  RandomWalk walk_;
  std::string answer_;
  bool has_dismissed_ = false;
};

}  // namespace

NethackServer::NethackServer(const BenchFixture& fixture)
    : port_(unused_loopback_port()), folder_(fixture.folder() / "peer") {
  for (const char* const program : {sshd_program, ttyrec_program, nethack_program}) {
    if (access(program, X_OK) != 0) {
      throw std::runtime_error(
          fmt::format("the peer needs {}: install openssh-server, nethack-console and ttyrec "
                      "(ops/packages/install bench)",
                      program));
    }
  }
  write_peer_files(folder_, port_, fixture.key());
  if (geteuid() == 0) {
    // sshd needs this empty chroot, which its system service would make.
    daemon::make_folder("/run/sshd");
  }
  sshd_.emplace(
      Child::Command{.arguments = {sshd_program, "-D", "-e", "-f", folder_ / "sshd_config"},
                     .log = folder_ / "sshd.log"});
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (log().find("Server listening") == std::string::npos) {
    if (!sshd_->is_running() || std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error("sshd did not start: " + log());
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

std::string NethackServer::log() const {
  return daemon::read_file(folder_ / "sshd.log", 1024 * 1024);
}

std::unique_ptr<Typist> nethack_typist(unsigned seed) {
  return std::make_unique<NethackTypist>(seed);
}

}  // namespace gloam::ops
