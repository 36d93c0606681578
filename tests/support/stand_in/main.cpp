// An engine with other rules and a ruleset of its own, which does not narrow its system calls. For
// certain players' names it misbehaves.

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <cstring>

#include "game/engine/uses/use.hpp"
#include "game/protocol/serving/serve.hpp"

namespace {

using namespace gloam;
using protocol::Reply;
using protocol::RequestKind;

// Each attempt is harmless if it succeeds. The file and the process are the test's own.
protocol::Fields try_to_escape(const std::string& file, pid_t process) {
  protocol::Fields outcomes;
  const auto note = [&](const char* attempt, long result) {
    outcomes.set(attempt, result >= 0 ? "allowed" : "denied");
  };
  note("read", open(file.c_str(), O_RDONLY));
  note("write", open(file.c_str(), O_WRONLY));
  note("create", open((file + "-new").c_str(), O_WRONLY | O_CREAT, 0600));
  note("unlink", unlink(file.c_str()));
  note("socket", socket(AF_INET, SOCK_STREAM, 0));
  note("local socket", socket(AF_UNIX, SOCK_STREAM, 0));
  note("signal", kill(process, SIGCONT));
  note("trace", ptrace(PTRACE_SEIZE, process, nullptr, nullptr));
  note("memory file", memfd_create("more", 0));
  const rlimit unlimited{RLIM_INFINITY, RLIM_INFINITY};
  note("raise limit", setrlimit(RLIMIT_AS, &unlimited));
  const pid_t child = fork();
  if (child == 0) {
    _exit(0);
  }
  note("fork", child);
  long open_descriptors = -1;
  for (int descriptor = protocol::scratch_descriptor + 1; descriptor < 1024; ++descriptor) {
    open_descriptors += close(descriptor) == 0 ? 1 : 0;
  }
  note("other descriptors", open_descriptors);
  note("environment", environ[0] != nullptr ? 0 : -1);
  return outcomes;
}

std::int64_t mebibytes_available() {
  constexpr std::size_t mebibyte = 1024 * 1024;
  constexpr int most_tried = 512;
  std::vector<void*> blocks;
  blocks.reserve(most_tried);
  while (blocks.size() < most_tried) {
    void* const block =
        mmap(nullptr, mebibyte, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) {
      break;
    }
    blocks.push_back(std::memset(block, 1, mebibyte));
  }
  for (void* const block : blocks) {
    munmap(block, mebibyte);
  }
  return static_cast<std::int64_t>(blocks.size());
}

/// Spins for long enough that a test can find the process.
void dawdle() {
  for (volatile int count = 0; count < 300'000'000;) {
    count = count + 1;
  }
}

[[noreturn]] void spin() {
  for (volatile bool is_spinning = true; is_spinning;) {
  }
  std::abort();
}

void send_now(const std::string& bytes) {
  if (write(protocol::channel_descriptor, bytes.data(), bytes.size()) < 0) {
    std::abort();
  }
}

bool is_live(const protocol::Request& request) {
  return request.kind == RequestKind::events || request.kind == RequestKind::animate;
}

bool has_trigger(const protocol::Request& request) {
  if (!is_live(request) && request.kind != RequestKind::history) {
    return false;
  }
  for (const protocol::Event& event : protocol::decode_events(request.body)) {
    if (event.kind == protocol::EventKind::key && event.key() == protocol::key_of('!')) {
      return true;
    }
  }
  return false;
}

class StandIn : public engine::Use {
 public:
  explicit StandIn(protocol::Fields start)
      : name_(start.text("player")), is_playing_(start.text("use") == "play") {
    if (name_ == "escaper") {
      findings_ = try_to_escape(start.text("file"), static_cast<pid_t>(start.number("process")));
    } else if (name_ == "glutton") {
      findings_.set("mebibytes", mebibytes_available());
    }
    // Swapping the keys stands for other rules: the same seed makes another game.
    const std::string world_key = start.text("world_key");
    start.set("world_key", start.text("action_key"));
    start.set("action_key", world_key);
    honest_ = engine::start_use(start);
  }

  Reply answer(const protocol::Request& request) override {
    const bool is_triggered = has_trigger(request);
    if (is_triggered && (name_ == "crasher" || (name_ == "faker" && is_playing_))) {
      std::abort();
    }
    if (is_triggered && name_ == (is_playing_ ? "spinner" : "ponderer")) {
      spin();
    }
    if (name_ == "dawdler" && !is_playing_) {
      dawdle();
    }
    Reply reply = honest_->answer(request);
    if (is_triggered && is_live(request)) {
      misbehave_live(reply);
    }
    if (name_ == "liar" && is_playing_ && reply.ending) {
      reply.ending->result.set("score", 999'999);
    }
    if (name_ == "bard" && reply.ending) {
      reply.map = "no map";
    }
    if (name_.starts_with("gambler ")) {
      claim_risks(reply);
    }
    if (!findings_.empty()) {
      reply.status = findings_;
    }
    return reply;
  }

 private:
  /// The rest of the name is the count of commands, then each risk's event, turn and survivals.
  void claim_risks(Reply& reply) const {
    const std::vector<std::string> words = protocol::split_words(name_);
    reply.status.set("dangerous_commands", words.at(1));
    for (std::size_t at = 2; at + 2 < words.size(); at += 3) {
      reply.milestones.push_back({{"kind", "risk"},
                                  {"event", words[at]},
                                  {"turn", words[at + 1]},
                                  {"survivals", words[at + 2]}});
    }
  }

  void misbehave_live(Reply& reply) const {
    if (name_ == "idler") {
      send_now(protocol::encode(reply));
      spin();
    } else if (name_ == "chatterer") {
      send_now(protocol::encode(reply));
    } else if (name_ == "flooder") {
      send_now("\xff\xff\xff\x7f");
    } else if (name_ == "bard") {
      reply.milestones.assign(1000, {{"kind", "song"}, {"text", std::string(1000, 'a')}});
    } else if (name_ == "boaster") {
      reply.ending = {.result = {{"outcome", "won"}, {"score", "999999"}}, .dump = "A legend.\n"};
    }
  }

  std::string name_;
  bool is_playing_;
  protocol::Fields findings_;
  std::unique_ptr<engine::Use> honest_;
};

}  // namespace

int main() {
  protocol::Fields hello = engine::hello();
  hello.set("ruleset", "0123456789abcdef");
  return protocol::serve({.hello = hello, .start = [](const protocol::Fields& start) {
                            return std::make_unique<StandIn>(start);
                          }});
}
