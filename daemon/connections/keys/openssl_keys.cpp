#include "daemon/connections/keys/openssl_keys.hpp"

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/param_build.h>
#include <openssl/pem.h>

#include <algorithm>
#include <array>

#include "daemon/connections/messages/ssh_wire.hpp"

namespace gloam::daemon {
namespace {

template <typename Value>
auto owned(Value* value, void (*release)(Value*)) {
  return std::unique_ptr<Value, void (*)(Value*)>(value, release);
}

const unsigned char* unsigned_data(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

OpensslKey key_from_parameters(const char* type, OSSL_PARAM_BLD* builder) {
  const auto parameters = owned(OSSL_PARAM_BLD_to_param(builder), OSSL_PARAM_free);
  const auto context = owned(EVP_PKEY_CTX_new_from_name(nullptr, type, nullptr), EVP_PKEY_CTX_free);
  EVP_PKEY* key = nullptr;
  if (EVP_PKEY_fromdata_init(context.get()) == 1) {
    EVP_PKEY_fromdata(context.get(), &key, EVP_PKEY_KEYPAIR, parameters.get());
  }
  ERR_clear_error();  // libpq's TLS looks at this thread's errors too.
  return {key, EVP_PKEY_free};
}

auto read_big_number(protocol::Reader& in) {
  const std::string_view bytes = read_wire_string(in);
  return owned(BN_bin2bn(unsigned_data(bytes), static_cast<int>(bytes.size()), nullptr),
               BN_clear_free);
}

OpensslKey rsa_key(std::initializer_list<std::pair<const char*, const BIGNUM*>> numbers) {
  const auto builder = owned(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
  for (const auto& [name, number] : numbers) {
    OSSL_PARAM_BLD_push_BN(builder.get(), name, number);
  }
  return key_from_parameters("RSA", builder.get());
}

OpensslKey rsa_public_key(protocol::Reader& in) {
  const auto exponent = read_big_number(in);
  const auto modulus = read_big_number(in);
  // No real key has a larger exponent, and one would make every check slow.
  if (BN_num_bits(exponent.get()) > 64) {
    return nullptr;
  }
  return rsa_key({{OSSL_PKEY_PARAM_RSA_N, modulus.get()}, {OSSL_PKEY_PARAM_RSA_E, exponent.get()}});
}

// The file leaves out the exponent for each prime, with which signing is several times faster.
OpensslKey rsa_private_key(protocol::Reader& in) {
  const std::array numbers{read_big_number(in), read_big_number(in), read_big_number(in),
                           read_big_number(in), read_big_number(in), read_big_number(in)};
  const auto exponent_for = [secret = numbers[2].get()](const BIGNUM* prime) {
    auto result = owned(BN_new(), BN_clear_free);
    const auto less_one = owned(BN_dup(prime), BN_clear_free);
    BN_sub_word(less_one.get(), 1);
    BN_nnmod(result.get(), secret, less_one.get(), owned(BN_CTX_new(), BN_CTX_free).get());
    return result;
  };
  return rsa_key({{OSSL_PKEY_PARAM_RSA_N, numbers[0].get()},
                  {OSSL_PKEY_PARAM_RSA_E, numbers[1].get()},
                  {OSSL_PKEY_PARAM_RSA_D, numbers[2].get()},
                  {OSSL_PKEY_PARAM_RSA_COEFFICIENT1, numbers[3].get()},
                  {OSSL_PKEY_PARAM_RSA_FACTOR1, numbers[4].get()},
                  {OSSL_PKEY_PARAM_RSA_FACTOR2, numbers[5].get()},
                  {OSSL_PKEY_PARAM_RSA_EXPONENT1, exponent_for(numbers[4].get()).get()},
                  {OSSL_PKEY_PARAM_RSA_EXPONENT2, exponent_for(numbers[5].get()).get()}});
}

OpensslKey ecdsa_key(protocol::Reader& in, std::string_view type, bool is_private) {
  // SSH's nistp256 is OpenSSL's P-256, and so on.
  const std::string curve = "P-" + std::string(type.substr(type.find("nistp") + 5, 3));
  if (read_wire_string(in) != "nistp" + curve.substr(2)) {
    return nullptr;
  }
  const std::string_view point = read_wire_string(in);
  const auto secret = is_private ? read_big_number(in) : owned<BIGNUM>(nullptr, BN_clear_free);
  const auto builder = owned(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
  OSSL_PARAM_BLD_push_utf8_string(builder.get(), OSSL_PKEY_PARAM_GROUP_NAME, curve.c_str(), 0);
  OSSL_PARAM_BLD_push_octet_string(builder.get(), OSSL_PKEY_PARAM_PUB_KEY, point.data(),
                                   point.size());
  if (secret) {
    OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_PRIV_KEY, secret.get());
  }
  return key_from_parameters("EC", builder.get());
}

// libssh cannot export every key that it reads in this format, which is OpenSSH's PROTOCOL.key.
OpensslKey openssh_private_key(std::string_view base64) {
  const std::string bytes = from_base64(base64);
  protocol::Reader file(bytes);
  file.raw(sizeof "openssh-key-v1");
  for (int field = 0; field < 3; ++field) {
    read_wire_string(file);  // The cipher, and the key derivation with its options.
  }
  file.raw(4);             // The count of keys.
  read_wire_string(file);  // The public key.
  protocol::Reader in(read_wire_string(file));
  in.raw(8);  // Two check numbers.
  const std::string_view type = read_wire_string(in);
  if (type != "ssh-ed25519") {
    return type == "ssh-rsa" ? rsa_private_key(in) : ecdsa_key(in, type, true);
  }
  read_wire_string(in);
  const std::string_view seed = read_wire_string(in).substr(0, 32);
  return {EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, unsigned_data(seed), seed.size()),
          EVP_PKEY_free};
}

}  // namespace

OpensslKey openssl_private_key(std::string_view file) {
  constexpr std::string_view heading = "-----BEGIN OPENSSH PRIVATE KEY-----";
  OpensslKey key;
  if (const std::size_t start = file.find(heading); start != std::string_view::npos) {
    file.remove_prefix(start + heading.size());
    key = openssh_private_key(file.substr(0, file.find('-')));
  } else {
    const auto text =
        owned(BIO_new_mem_buf(file.data(), static_cast<int>(file.size())), BIO_free_all);
    key = {PEM_read_bio_PrivateKey(text.get(), nullptr, nullptr, std::string().data()),
           EVP_PKEY_free};
  }
  if (!key) {
    throw std::runtime_error("OpenSSL cannot use a host key");
  }
  return key;
}

OpensslKey openssl_public_key(std::string_view key) {
  constexpr std::array<std::string_view, 4> ecdsa_types{
      "ecdsa-sha2-nistp256", "ecdsa-sha2-nistp384", "ecdsa-sha2-nistp521",
      "sk-ecdsa-sha2-nistp256@openssh.com"};
  protocol::Reader in(key);
  const std::string_view type = read_wire_string(in);
  OpensslKey result;
  if (type == "ssh-ed25519" || type == "sk-ssh-ed25519@openssh.com") {
    const std::string_view point = read_wire_string(in);
    result = {
        EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, nullptr, unsigned_data(point), point.size()),
        EVP_PKEY_free};
  } else if (type == "ssh-rsa") {
    result = rsa_public_key(in);
  } else if (std::ranges::count(ecdsa_types, type) > 0) {
    result = ecdsa_key(in, type, false);
  }
  if (type.starts_with("sk-")) {
    read_wire_string(in);  // The application.
  }
  return in.empty() ? result : nullptr;
}

std::string make_signature(const OpensslKey& key, const char* digest, std::string_view bytes) {
  const auto context = owned(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  std::size_t size = EVP_PKEY_get_size(key.get());
  std::string signature(size, '\0');
  if (EVP_DigestSignInit_ex(context.get(), nullptr, digest, nullptr, nullptr, key.get(), nullptr) !=
          1 ||
      EVP_DigestSign(context.get(), reinterpret_cast<unsigned char*>(signature.data()), &size,
                     unsigned_data(bytes), bytes.size()) != 1) {
    throw std::runtime_error("OpenSSL cannot sign with a host key");
  }
  signature.resize(size);
  return signature;
}

bool is_signature(const OpensslKey& key, const char* digest, std::string_view bytes,
                  std::string_view signature) {
  const auto context = owned(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  const bool is_good = key &&
                       EVP_DigestVerifyInit_ex(context.get(), nullptr, digest, nullptr, nullptr,
                                               key.get(), nullptr) == 1 &&
                       EVP_DigestVerify(context.get(), unsigned_data(signature), signature.size(),
                                        unsigned_data(bytes), bytes.size()) == 1;
  ERR_clear_error();
  return is_good;
}

const char* digest_of_algorithm(std::string_view algorithm) {
  const auto has = [algorithm](const char* part) {
    return algorithm.find(part) != std::string_view::npos;
  };
  return has("ed25519")           ? nullptr
         : has("256")             ? "SHA256"
         : has("384")             ? "SHA384"
         : algorithm == "ssh-rsa" ? "SHA1"
                                  : "SHA512";
}

std::string sha256(std::string_view bytes) {
  std::string hash(32, '\0');
  EVP_Digest(bytes.data(), bytes.size(), reinterpret_cast<unsigned char*>(hash.data()), nullptr,
             EVP_sha256(), nullptr);
  return hash;
}

}  // namespace gloam::daemon
