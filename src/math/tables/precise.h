static const precise precise_half_pi = {
    {0x4177d4c76273645, 0x52049c1114cf98e8, 0x898cc51701b839a2, 0x921fb54442d18469, 0x1}};
static const precise precise_two_over_pi = {
    {0xfe5163abdebbc562, 0xdb6295993c439041, 0xfc2757d1f534ddc0, 0xa2f9836e4e441529, 0x0}};
static const precise precise_ln2 = {
    {0x8a0d175b8baafa2c, 0x40f343267298b62d, 0xc9e3b39803f2f6af, 0xb17217f7d1cf79ab, 0x0}};
static const precise precise_one_over_ln2 = {
    {0x164a2cd9a3426490, 0xd6aef551bad2b4b1, 0x7d0ffda0d23a7d11, 0x71547652b82fe177, 0x1}};
