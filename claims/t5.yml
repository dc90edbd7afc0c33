claims:
  - id: t5-paper
    basis: metadata
    arxiv: 1910.10683v4
    title: Exploring the Limits of Transfer Learning with a Unified Text-to-Text Transformer
    authors:
      - Colin Raffel
      - Noam Shazeer
      - Adam Roberts
      - Katherine Lee
      - Sharan Narang
      - Michael Matena
      - Yanqi Zhou
      - Wei Li
      - Peter J. Liu
    statement:
      zh: 《Exploring the Limits of Transfer Learning with a Unified Text-to-Text Transformer》的作者是 Colin Raffel 等人。
      en: “Exploring the Limits of Transfer Learning with a Unified Text-to-Text Transformer” is by Colin Raffel and co-authors.

  - id: attention-is-a-set
    arxiv: 1910.10683v4
    quote: Since self-attention is order-independent (i.e. it is an operation on sets), it is common to provide an explicit position signal to the Transformer.
    statement:
      zh: 自注意力是对集合的运算，与顺序无关，所以通常要另外提供位置信号。
      en: Self-attention operates on sets and ignores order, so a position signal is commonly supplied.
    translation:
      zh: 由于自注意力与顺序无关（即它是对集合的运算），通常会向 Transformer 提供显式的位置信号。

  - id: t5-scalar
    arxiv: 1910.10683v4
    quote: We use a simplified form of position embeddings where each “embedding” is simply a scalar that is added to the corresponding logit used for computing the attention weights.
    statement:
      zh: T5 的位置“嵌入”只是一个数，直接加在注意力分数上。
      en: A position "embedding" in T5 is a single number, added to the attention score.
    translation:
      zh: 我们使用一种简化的位置嵌入：每个“嵌入”只是一个标量，加到用于计算注意力权重的相应 logit 上。

  - id: t5-shared
    arxiv: 1910.10683v4
    quote: we also share the position embedding parameters across all layers in our model, though within a given layer each attention head uses a different learned position embedding.
    statement:
      zh: T5 的位置参数是学出来的，各层共用，但每个注意力头各有一套。
      en: T5's position parameters are learned and shared across layers, with a different set for each head.
    translation:
      zh: 我们还在模型的所有层之间共享位置嵌入参数，不过在同一层内，每个注意力头使用各不相同的可学习位置嵌入。

  - id: t5-buckets
    arxiv: 1910.10683v4
    quote: we use 32 embeddings for all of our models with ranges that increase in size logarithmically up to an offset of 128 beyond which we assign all relative positions to the same embedding.
    statement:
      zh: T5 把距离归入 32 个桶，越远的桶越宽；超过 128 的距离不再区分。
      en: T5 sorts offsets into 32 buckets that widen with distance, and stops telling them apart beyond 128.
    translation:
      zh: 我们的所有模型都使用 32 个嵌入，其覆盖范围按对数方式增大，直到偏移量 128；超出之后，所有相对位置都分配到同一个嵌入。

  - id: t5-layers
    arxiv: 1910.10683v4
    quote: a given layer is insensitive to relative position beyond 128 tokens, but subsequent layers can build a sensitivity to larger offsets by combining local information from previous layers.
    statement:
      zh: T5 的单独一层分不清 128 个词元以外的距离，但后面的层可以组合前面各层的局部信息，感知更远的距离。
      en: A single T5 layer is insensitive to offsets beyond 128 tokens, but later layers can become sensitive to them by combining local information.
    translation:
      zh: 单独一层对超过 128 个词元的相对位置不敏感，但后续的层可以通过组合前面各层的局部信息，建立起对更大偏移量的敏感性。
