/* Runs an expression's code over a block. A register holds one value for every lane, so each
 * instruction is decoded once and is then a plain loop, which compilers vectorise. Nothing
 * branches on a value: both sides of a choice are worked out. Each row of the kernel table
 * includes this file, after its own sum_terms and a look_up. */

static int32_t wrap(int64_t value) { return (int32_t)(uint32_t)value; }
static int32_t overflows(int64_t value) { return value < INT32_MIN || value > INT32_MAX; }

static void total(const ck_term *terms, int32_t count, const ck_block *block,
                  int32_t *restrict out) {
    for (size_t at = 0; at < block->lanes; at += CK_STRIP) {
        int16_t sums[CK_STRIP];
        sum_terms(terms, (size_t)count, block, at, sums);
        for (size_t i = 0; i < CK_STRIP; i++) out[at + i] = sums[i];
    }
}

/* Each use of rnd() has its own stretch of the deal's stream. */
static void random_values(const ck_block *block, int32_t use, const int32_t *bounds, int32_t *out) {
    for (size_t lane = 0; lane < block->lanes; lane++) {
        ck_stream stream;
        ck_open(&stream, CK_CHACHA20, block->kernels, block->key, ck_lane_number(block, lane),
                ck_lane_attempt(block, lane), CK_RND, (uint32_t)use * 256);
        out[lane] = bounds[lane] > 0 ? (int32_t)ck_below(&stream, (uint32_t)bounds[lane]) : 0;
    }
}

static inline void step(const ck_instruction *code, const int32_t *restrict tables, size_t lanes,
                        int32_t *restrict out, const int32_t *restrict a,
                        const int32_t *restrict b, const int32_t *restrict c) {
    const int32_t x = code->x, y = code->y;
#define EACH(value)                                                                               \
    for (size_t at = 0; at < lanes; at += CK_STRIP)                                               \
        for (size_t n = 0, i = at; n < CK_STRIP; n++, i++) out[i] = (value);                      \
    break
    switch (code->op) {
    case CK_CONSTANT: EACH(x);
    case CK_WITHIN: EACH((uint32_t)a[i] - (uint32_t)x <= (uint32_t)y - (uint32_t)x);
    case CK_LOOKUP:
        for (size_t at = 0; at < lanes; at += CK_STRIP) look_up(tables + x, y - 1, a + at, out + at);
        break;
    case CK_ADD: EACH((int32_t)((uint32_t)a[i] + (uint32_t)b[i]));
    case CK_SUBTRACT: EACH((int32_t)((uint32_t)a[i] - (uint32_t)b[i]));
    case CK_MULTIPLY: EACH((int32_t)((uint32_t)a[i] * (uint32_t)b[i]));
    case CK_DIVIDE: EACH(b[i] ? wrap((int64_t)a[i] / b[i]) : 0);
    case CK_REMAINDER: EACH(b[i] ? wrap((int64_t)a[i] % b[i]) : 0);
    case CK_LESS: EACH(a[i] < b[i]);
    case CK_EQUAL: EACH(a[i] == b[i]);
    case CK_AND:
    case CK_BIT_AND: EACH(a[i] & b[i]);
    case CK_OR:
    case CK_BIT_OR: EACH(a[i] | b[i]);
    case CK_BIT_XOR: EACH(a[i] ^ b[i]);
    case CK_SHIFT_RIGHT: EACH(a[i] < 0 ? ~(~a[i] >> x) : a[i] >> x);
    case CK_MAXIMUM: EACH(a[i] < b[i] ? b[i] : a[i]);
    case CK_CHOOSE: EACH(c[i] ^ ((b[i] ^ c[i]) & -(a[i] != 0)));
    case CK_ADD_OVERFLOWS: EACH(overflows((int64_t)a[i] + b[i]));
    case CK_SUBTRACT_OVERFLOWS: EACH(overflows((int64_t)a[i] - b[i]));
    case CK_MULTIPLY_OVERFLOWS: EACH(overflows((int64_t)a[i] * b[i]));
    }
#undef EACH
}

void KERNEL(run)(const ck_program *program, ck_block *block, const int32_t *inputs, size_t stride) {
    int32_t(*registers)[CK_LANES] = block->registers;
    for (size_t i = 0; i < program->length; i++) {
        const ck_instruction *code = program->code + i;
        int32_t *out = registers[code->out];
        if (code->op == CK_TOTAL)
            total(program->terms + code->x, code->y, block, out);
        else if (code->op == CK_INPUT)
            memcpy(out, inputs + (size_t)code->x * stride, block->lanes * sizeof *out);
        else if (code->op == CK_RANDOM)
            random_values(block, code->x, registers[code->a], out);
        else
            step(code, program->tables, block->lanes, out, registers[code->a], registers[code->b],
                 registers[code->c]);
    }
}
