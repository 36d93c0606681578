#include "daemon/guests/engine/kernel/machine.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/syscall.h>

#include <bit>
#include <csignal>
#include <cstring>

namespace gloam::guest_engine {

namespace {

constexpr std::size_t most_processes = 8;

Call call_in(const Registers& registers) {
  return {static_cast<long>(registers[REG_RAX]),
          {registers[REG_RDI], registers[REG_RSI], registers[REG_RDX], registers[REG_R10],
           registers[REG_R8], registers[REG_R9]}};
}

std::vector<std::string> texts_at(const char* const* list) {
  std::vector<std::string> texts;
  for (; list != nullptr && *list != nullptr; ++list) {
    texts.emplace_back(*list);
  }
  return texts;
}

}  // namespace

// Some games make their seed from their process's id, so that is secret too.
Machine::Machine(Processor& processor, System& system, const std::string& folder,
                 const Command& command)
    : processor_(processor), system_(system) {
  std::array<char, 4> secret{};
  system.entropy.fill(secret);
  last_id_ = static_cast<int>(2 + std::bit_cast<std::uint32_t>(secret) % (1U << 30));
  Process& process =
      processes_.emplace_back(Process{.working_folder = folder, .id = last_id_, .parent_id = 1});
  try {
    const auto terminal =
        std::make_shared<OpenFile>(OpenFile{system.files.existing("/dev/tty"), "/dev/tty", O_RDWR});
    for (int standard = 0; standard < 3; ++standard) {
      process.descriptors.add({terminal});
    }
    load_program(system, process, layer_count_++, command);
  } catch (const CallError& error) {
    throw GuestFault("cannot run " + command.path + ": " + std::strerror(error.number));
  }
}

void Machine::run(const Observer& observer) {
  while (!has_exited()) {
    Process& process = processes_.back();
    if (system_.tty.take_input() && process.signals.is_handled(SIGINT)) {
      process.signals.raise(SIGINT);
    }
    if (const int signal = process.signals.next()) {
      deliver(signal);
      continue;
    }
    if (!is_waiting_) {
      const Processor::Stop stop = processor_.run(process.registers);
      if (stop == Processor::Stop::fault) {
        end_process(SIGSEGV);
        continue;
      }
      if (stop == Processor::Stop::time_stamp) {
        const auto ticks = static_cast<std::uint64_t>(system_.clock.look().count());
        process.registers[REG_RAX] = ticks & 0xffff'ffff;
        process.registers[REG_RDX] = ticks >> 32;
        continue;
      }
    }
    is_waiting_ = !serve(call_in(process.registers), observer);
    if (is_waiting_) {
      system_.has_child_waited_for_key = system_.has_child_waited_for_key || processes_.size() > 1;
      return;
    }
  }
}

void Machine::deliver(int signal) {
  constexpr int bytes_of_syscall = 2;
  Process& process = processes_.back();
  if (std::exchange(is_waiting_, false)) {
    if (process.registers[REG_RAX] == SYS_read && process.signals.restarts_calls(signal)) {
      process.registers[REG_RIP] -= bytes_of_syscall;
    } else {
      process.registers[REG_RAX] = -EINTR;
    }
  }
  if (process.signals.is_handled(signal)) {
    process.signals.enter_handler(signal, process.registers);
  } else {
    end_process(signal);
  }
}

bool Machine::serve(const Call& call, const Observer& observer) {
  Process& process = processes_.back();
  Answer result = 0;
  try {
    switch (call.number) {
      case SYS_exit:
      case SYS_exit_group:
        end_process((call.integer(0) & 0xff) << 8);
        break;
      case SYS_rt_sigreturn:
        process.signals.leave_handler(process.registers);
        break;
      case SYS_fork:
      case SYS_vfork:
      case SYS_clone:
        fork(call);
        break;
      case SYS_execve:
        execute(call);
        break;
      default:
        result = answer(call);
        if (result.kind == Answer::Kind::waits_for_key) {
          return false;
        }
        result.value = result.kind == Answer::Kind::unknown_call ? -ENOSYS : result.value;
        process.registers[REG_RAX] = result.value;
    }
  } catch (const CallError& error) {
    process.registers[REG_RAX] = result.value = -error.number;
  }
  observer(call, result.value, result.kind != Answer::Kind::unknown_call);
  return true;
}

Answer Machine::answer(const Call& call) {
  for (const auto serve_some : {serve_descriptor_call, serve_time_call, serve_process_call}) {
    if (const Answer found = serve_some(system_, processes_.back(), call);
        found.kind != Answer::Kind::unknown_call) {
      return found;
    }
  }
  return serve_path_call(system_, processes_.back(), call);
}

void Machine::fork(const Call& call) {
  const std::uint64_t flags = call.number == SYS_clone   ? call.words[0]
                              : call.number == SYS_vfork ? CLONE_VM | CLONE_VFORK
                                                         : 0;
  if ((flags & CLONE_VM) != 0 && (flags & CLONE_VFORK) == 0) {
    throw GuestFault("the game starts a thread, and threads cannot be replayed");
  }
  require(processes_.size() < most_processes, EAGAIN);
  Process& parent = processes_.back();
  Process& child = processes_.emplace_back(parent);
  child.id = ++last_id_;
  child.parent_id = parent.id;
  child.borrows_memory = true;
  child.ended_children.clear();
  child.signals.forget_pending();
  parent.registers[REG_RAX] = child.id;
  child.registers[REG_RAX] = 0;
  if ((flags & CLONE_VM) == 0) {
    parent.snapshot = parent.memory->snapshot(parent.registers[REG_RSP]);
  }
  if (call.number == SYS_clone && call.words[1] != 0) {
    child.registers[REG_RSP] = call.words[1];
  }
  if ((flags & CLONE_CHILD_SETTID) != 0) {
    *in_guest<int>(call.words[3]) = child.id;
  }
}

// Layers are used again in turn, long after their programs have gone.
void Machine::execute(const Call& call) {
  constexpr std::size_t most_layers = 500;
  const Command command{call.text(0), texts_at(call.pointer<const char*>(1)),
                        texts_at(call.pointer<const char*>(2))};
  load_program(system_, processes_.back(), 1 + layer_count_++ % most_layers, command);
}

void Machine::end_process(int status) {
  const int id = processes_.back().id;
  processes_.pop_back();
  if (has_exited()) {
    if (const int signal = status & 0x7f; signal != 0) {
      throw GuestFault(std::string("the game was ended by a signal: ") + strsignal(signal));
    }
    return;
  }
  Process& parent = processes_.back();
  if (const auto snapshot = std::exchange(parent.snapshot, std::nullopt)) {
    parent.memory->restore(*snapshot);
  }
  parent.ended_children[id] = status;
  parent.signals.raise(SIGCHLD);
}

}  // namespace gloam::guest_engine
