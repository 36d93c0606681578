// libssh pads every packet from OpenSSL's generator, whose many pages are cold each time that a
// connection's process wakes. This definition takes its place, and asks the kernel.

#include <openssl/rand.h>
#include <sys/random.h>

#include <cstdlib>

// libssh does not check every result, so a failure must not return.
extern "C" int RAND_bytes(unsigned char* buf, int num) {
  for (ssize_t done = 0; done < num;) {
    const ssize_t count = getrandom(buf + done, num - done, 0);
    if (count <= 0) {
      std::abort();
    }
    done += count;
  }
  return 1;
}
