# The examples see only the public headers, as any other program does.

file(GLOB examples CONFIGURE_DEPENDS *.c)
abp_programs(abp_shared ${examples})
