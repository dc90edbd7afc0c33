claims:
  - id: transformer-paper
    basis: metadata
    arxiv: 1706.03762v7
    title: Attention Is All You Need
    authors:
      - Ashish Vaswani
      - Noam Shazeer
      - Niki Parmar
      - Jakob Uszkoreit
      - Llion Jones
      - Aidan N. Gomez
      - Lukasz Kaiser
      - Illia Polosukhin
    submitted: 2017-06-12
    statement:
      zh: Transformer 论文于 2017 年 6 月 12 日首次提交到 arXiv。
      en: The Transformer paper was first submitted to arXiv on 12 June 2017.

  - id: order-needed
    arxiv: 1706.03762v7
    quote: Since our model contains no recurrence and no convolution, in order for the model to make use of the order of the sequence, we must inject some information about the relative or absolute position of the tokens in the sequence.
    statement:
      zh: Transformer 没有循环和卷积，要利用词序，就必须另外提供位置信息。
      en: The Transformer has no recurrence or convolution, so to use word order it must be given position.
    translation:
      zh: 由于我们的模型不含循环，也不含卷积，为了让模型能够利用序列的顺序，我们必须注入一些关于词元在序列中的相对或绝对位置的信息。

  - id: added-at-input
    arxiv: 1706.03762v7
    quote: Since our model contains no recurrence and no convolution, in order for the model to make use of the order of the sequence, we must inject some information about the relative or absolute position of the tokens in the sequence. To this end, we add “positional encodings” to the input embeddings at the bottoms of the encoder and decoder stacks.
    statement:
      zh: 最初的 Transformer 在网络最底层把位置编码加到输入嵌入上。
      en: The original Transformer adds positional encodings to the input embeddings, at the bottom of the network.
    translation:
      zh: 由于我们的模型不含循环，也不含卷积，为了让模型能够利用序列的顺序，我们必须注入一些关于词元在序列中的相对或绝对位置的信息。为此，我们在编码器栈和解码器栈的底部，把“位置编码”加到输入嵌入上。

  - id: summed
    arxiv: 1706.03762v7
    quote: The positional encodings have the same dimension d_model as the embeddings, so that the two can be summed.
    statement:
      zh: 位置编码与词嵌入的维数相同，两者是相加的。
      en: The encoding has the same number of dimensions as the embedding, and the two are summed.
    translation:
      zh: 位置编码与嵌入具有相同的维数 d_model，因此两者可以相加。

  - id: attention-sum
    arxiv: 1706.03762v7
    quote: The output is computed as a weighted sum of the values, where the weight assigned to each value is computed by a compatibility function of the query with the corresponding key.
    statement:
      zh: 注意力的输出是各个值的加权和，权重取决于查询与键的匹配程度。
      en: Attention outputs a weighted sum of values, each weighted by how well its key matches the query.
    translation:
      zh: 输出是各个值的加权和，其中每个值的权重，由查询与对应的键之间的匹配函数算出。

  - id: attention-score
    arxiv: 1706.03762v7
    quote: We compute the dot products of the query with all keys, divide each by √d_k, and apply a softmax function to obtain the weights on the values.
    statement:
      zh: 注意力权重由查询与键的点积经缩放、再经 softmax 得到。
      en: Attention weights are the query-key dot products, scaled and passed through a softmax.
    translation:
      zh: 我们计算查询与所有键的点积，各自除以 √d_k，再经过 softmax 函数，得到各个值的权重。

  - id: causal-mask
    arxiv: 1706.03762v7
    quote: We also modify the self-attention sub-layer in the decoder stack to prevent positions from attending to subsequent positions.
    statement:
      zh: 在解码器里，每个位置都看不到它后面的位置。
      en: In the decoder, a position cannot attend to the positions after it.
    translation:
      zh: 我们还修改了解码器栈中的自注意力子层，使各个位置无法关注其后的位置。

  - id: sinusoids
    arxiv: 1706.03762v7
    quote: In this work, we use sine and cosine functions of different frequencies
    statement:
      zh: 最初的 Transformer 用不同频率的正弦和余弦函数表示位置。
      en: The original Transformer encodes position with sines and cosines of different frequencies.
    translation:
      zh: 在本文中，我们使用不同频率的正弦和余弦函数

  - id: sin-formula
    arxiv: 1706.03762v7
    quote: PE(pos,2i)=sin(pos/10000^(2i/d_model))
    statement:
      zh: 位置编码的偶数维是位置的正弦函数。
      en: The even dimensions of the encoding are sines of the position.
    translation:
      zh: 位置 pos 的编码，第 2i 维等于 sin(pos/10000^(2i/d_model))。

  - id: cos-formula
    arxiv: 1706.03762v7
    quote: PE(pos,2i+1)=cos(pos/10000^(2i/d_model))
    statement:
      zh: 位置编码的奇数维是位置的余弦函数。
      en: The odd dimensions of the encoding are cosines of the position.
    translation:
      zh: 位置 pos 的编码，第 2i+1 维等于 cos(pos/10000^(2i/d_model))。

  - id: wavelengths
    arxiv: 1706.03762v7
    quote: The wavelengths form a geometric progression from 2π to 10000 · 2π.
    statement:
      zh: 各维的波长构成等比数列，从 2π 到 10000 · 2π。
      en: The wavelengths grow geometrically, from 2π to 10000 · 2π.
    translation:
      zh: 这些波长构成一个从 2π 到 10000 · 2π 的等比数列。

  - id: why-sinusoids-short
    arxiv: 1706.03762v7
    quote: We chose this function because we hypothesized it would allow the model to easily learn to attend by relative positions, since for any fixed offset k...
    statement:
      zh: “正弦编码让相对位置容易学”是作者的猜想。
      en: That sinusoids make relative position easy to learn is the authors' hypothesis.
    translation:
      zh: 我们选择这个函数，是因为我们猜想它能让模型容易学会按相对位置分配注意力，因为对于任意固定的偏移量 k……

  - id: why-sinusoids
    arxiv: 1706.03762v7
    quote: We chose this function because we hypothesized it would allow the model to easily learn to attend by relative positions, since for any fixed offset k, PE_pos+k can be represented as a linear function of PE_pos.
    statement:
      zh: 固定的位置偏移对应一个线性变换，作者因此猜想模型容易学会相对位置。
      en: A fixed offset is a linear map of the encoding, so the authors hypothesized that relative position would be easy to learn.
    translation:
      zh: 我们选择这个函数，是因为我们猜想它能让模型容易学会按相对位置分配注意力，因为对于任意固定的偏移量 k，PE_pos+k 都可以表示为 PE_pos 的线性函数。

  - id: fixed-or-learned
    arxiv: 1706.03762v7
    quote: There are many choices of positional encodings, learned and fixed
    statement:
      zh: 位置编码可以是学出来的，也可以是固定的。
      en: A positional encoding can be learned or fixed.
    translation:
      zh: 位置编码有许多种选择，有学习得到的，也有固定的

  - id: learned-same
    arxiv: 1706.03762v7
    quote: We also experimented with using learned positional embeddings [9] instead, and found that the two versions produced nearly identical results
    statement:
      zh: 在 Transformer 作者的实验里，可学习的位置嵌入与正弦编码效果几乎相同。
      en: In the Transformer authors' experiment, learned embeddings and sinusoids gave nearly identical results.
    translation:
      zh: 我们也试验了改用可学习的位置嵌入 [9]，发现两个版本的结果几乎相同

  - id: may-extrapolate
    arxiv: 1706.03762v7
    quote: We chose the sinusoidal version because it may allow the model to extrapolate to sequence lengths longer than the ones encountered during training.
    statement:
      zh: 作者选用正弦编码，是因为它“也许”能让模型处理比训练时更长的序列。
      en: The authors chose sinusoids because they "may" let the model handle sequences longer than it was trained on.
    translation:
      zh: 我们选择了正弦版本，因为它也许能让模型外推到比训练时所见更长的序列。
