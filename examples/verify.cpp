// verify BLUEPRINT KEY: as verify.c, from C++11, where std::unique_ptr owns the handles.
#include <abp/abp.h>

#include <fstream>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>

namespace
{

std::string read_file(const std::string &path)
{
    // One byte more than the protocol allows, so that a longer file is denied rather than cut.
    std::string bytes(5000001, '\0');
    std::ifstream file(path, std::ios::binary);
    file.read(&bytes[0], static_cast<std::streamsize>(bytes.size()));
    if (!file.is_open() || file.bad())
        throw std::runtime_error(path + ": cannot be read");
    bytes.resize(static_cast<std::size_t>(file.gcount()));
    return bytes;
}

bool verify(const std::string &blueprint, const std::string &keys)
{
    std::unique_ptr<abp_verifier, decltype(&abp_verifier_free)> verifier(abp_verifier_new(nullptr),
                                                                         abp_verifier_free);
    std::unique_ptr<abp_result, decltype(&abp_result_free)> result(abp_result_new(nullptr),
                                                                   abp_result_free);
    if (!verifier || !result)
        throw std::bad_alloc();
    if (abp_verifier_load_keys(verifier.get(), keys.data(), keys.size(), nullptr) != ABP_OK)
        throw std::runtime_error(abp_verifier_error(verifier.get()));

    abp_result *it = result.get();
    switch (abp_verify(verifier.get(), ABP_BLUEPRINT, blueprint.data(), blueprint.size(), it)) {
    case ABP_OK:
        std::cout << "valid: " << abp_result_blueprint_id(it) << ' ' << abp_result_digest(it)
                  << '\n';
        return true;
    case ABP_INVALID:
        std::cout << "invalid: " << abp_result_code(it) << ": " << abp_result_message(it) << '\n';
        return false;
    case ABP_UNMET:
        std::cout << "unmet: " << abp_result_message(it) << '\n';
        return false;
    default:
        throw std::runtime_error(abp_result_message(it));
    }
}

} // namespace

int main(int argc, char **argv)
{
    if (argc != 3) {
        std::cerr << "usage: verify BLUEPRINT KEY.jwk\n";
        return 2;
    }
    try {
        return verify(read_file(argv[1]), read_file(argv[2])) ? 0 : 1;
    } catch (const std::exception &error) {
        std::cerr << "could not tell: " << error.what() << '\n';
        return 2;
    }
}
