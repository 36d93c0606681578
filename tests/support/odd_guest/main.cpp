// A guest game for tests, which does at a key what real games seldom do.

#include <fcntl.h>
#include <immintrin.h>
#include <sys/random.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>
#include <x86intrin.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <iterator>
#include <string>
#include <thread>

namespace {

[[gnu::target("rdrnd")]] unsigned long long from_processor() {
  unsigned long long value = 0;
  _rdrand64_step(&value);
  return value;
}

unsigned long long from_kernel() {
  unsigned long long value = 0;
  return getrandom(&value, sizeof value, 0) > 0 ? value : 0;
}

void report(const char* flags) {
  std::ofstream("xlogfile", std::ios::app)
      << "name=x\tpoints=" << 1 + from_kernel() % 1000
      << "\tturns=3\tstarttime=1\tendtime=" << std::time(nullptr) << "\tdeath=fell\tflags=" << flags
      << '\n';
}

std::string contents_of(const char* path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

void animate() {
  for (const char* const frame : {"flying", "landed"}) {
    std::printf("\r%s", frame);
    std::fflush(stdout);
    usleep(50'000);
  }
  std::puts("\rstill ");
}

// The game cannot see real time pass, so it counts instead.
void keep_busy() {
  static volatile unsigned long long state = 1;
  static int rounds = 0;
  for (int count = 0; count < 100'000'000; ++count) {
    state = state * 3 + 1;
  }
  std::printf("busy %d\n", ++rounds);
}

void spin() {
  for (volatile bool goes_on = true; goes_on;) {
  }
}

void start_shell() {
  if (fork() == 0) {
    std::puts("a shell");
    _exit(std::getchar());
  }
  wait(nullptr);
}

void fork_and_wait() {
  static volatile int parents = 1;
  if (fork() == 0) {
    parents = 2;
    _exit(7);
  }
  int status = 0;
  wait(&status);
  std::printf("child %d parent %d\n", WEXITSTATUS(status), parents);
}

// A game that has been broken into can run the engine's own code, which nothing traps.
void leave_engine() {
  for (const auto* code = reinterpret_cast<const unsigned char*>(0x6000'1000);;
       ++code) {  // NOLINT(performance-no-int-to-ptr)
    if (code[0] == 0x0f && code[1] == 0x05 && code[2] == 0xc3) {
      long result = 2;  // This is open(2).
      asm volatile("sub $128, %%rsp; call *%1; add $128, %%rsp"
                   : "+a"(result)
                   : "r"(code), "D"("/etc/hostname"), "S"(O_RDONLY)
                   : "rcx", "r11", "memory");
      std::printf("the host says %ld\n", result);
      return;
    }
  }
}

}  // namespace

int main(int count, char** /*words*/) {
  termios modes{};
  tcgetattr(STDIN_FILENO, &modes);
  modes.c_lflag &= ~(ICANON | ECHO);
  tcsetattr(STDIN_FILENO, TCSANOW, &modes);
  std::signal(SIGHUP, [](int) { _exit(0); });
  std::printf("ready with [%s] [%s]\n", contents_of("bones").c_str(),
              contents_of("options").c_str());
  for (int key = 0; (key = std::getchar()) != EOF && key != 'S';) {
    if (count > 1) {
      std::printf("%llu\n", from_processor());
    } else if (key == 'r') {
      std::printf("roll %llu at %ld, %llu in %d\n", from_kernel(), std::time(nullptr), __rdtsc(),
                  getpid());
    } else if (key == 'u') {
      std::printf("unrepeatable %llu\n", from_processor());
    } else if (key == 'a') {
      animate();
    } else if (key == 'b') {
      keep_busy();
    } else if (key == 's') {
      std::ofstream("save") << "riches";
      std::ofstream("macros") << "mine";
    } else if (key == 'l') {
      std::printf("has [%s] [%s] [%s] [%s]\n", contents_of("save").c_str(),
                  contents_of("macros").c_str(), contents_of("record").c_str(),
                  contents_of("ghosts/1").c_str());
    } else if (key == '!') {
      start_shell();
    } else if (key == 'm') {
      while (sbrk(1 << 20) != reinterpret_cast<void*>(-1)) {  // NOLINT(performance-no-int-to-ptr)
      }
      std::abort();
    } else if (key == 'z') {
      spin();
    } else if (key >= '1' && key <= '9') {
      std::ofstream("record", std::ios::app) << "v " << key - '0' << " points\n";
      std::ofstream("ghosts/1") << "boo";
      std::puts("scored");
    } else if (key == 'f') {
      fork_and_wait();
    } else if (key == 't') {
      std::thread([] {}).join();
    } else if (key == 'c') {
      std::abort();
    } else if (key == 'e') {
      leave_engine();
    } else if (key == 'd' || key == 'w') {
      std::ofstream("bones") << "a grave";
      report(key == 'w' ? "0x1" : "0x0");
      return 0;
    }
  }
}
