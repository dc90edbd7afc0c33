claims:
  - id: llama-paper
    basis: metadata
    arxiv: 2302.13971v1
    title: 'LLaMA: Open and Efficient Foundation Language Models'
    authors:
      - Hugo Touvron
      - Thibaut Lavril
      - Gautier Izacard
      - Xavier Martinet
      - Marie-Anne Lachaux
      - Timothée Lacroix
      - Baptiste Rozière
      - Naman Goyal
      - Eric Hambro
      - Faisal Azhar
      - Aurelien Rodriguez
      - Armand Joulin
      - Edouard Grave
      - Guillaume Lample
    submitted: 2023-02-27
    statement:
      zh: LLaMA 论文于 2023 年 2 月 27 日首次提交到 arXiv。
      en: The LLaMA paper was first submitted to arXiv on 27 February 2023.

  - id: llama-rope
    arxiv: 2302.13971v1
    quote: We remove the absolute positional embeddings, and instead, add rotary positional embeddings (RoPE)
    statement:
      zh: LLaMA 用 RoPE 取代了绝对位置嵌入。
      en: LLaMA replaces absolute position embeddings with RoPE.
    translation:
      zh: 我们移除了绝对位置嵌入，转而加入旋转位置嵌入（RoPE）

  - id: llama-each-layer
    arxiv: 2302.13971v1
    quote: We remove the absolute positional embeddings, and instead, add rotary positional embeddings (RoPE), introduced by Su et al. (2021), at each layer of the network.
    statement:
      zh: LLaMA 在网络的每一层都使用 RoPE。
      en: LLaMA applies RoPE at each layer of the network.
    translation:
      zh: 我们移除了绝对位置嵌入，转而在网络的每一层加入由 Su 等人（2021）提出的旋转位置嵌入（RoPE）。

  - id: llama-sizes
    arxiv: 2302.13971v1
    quote: We introduce LLaMA, a collection of foundation language models ranging from 7B to 65B parameters.
    statement:
      zh: LLaMA 是一组基础语言模型，参数量从 70 亿到 650 亿（7B 到 65B）。
      en: LLaMA is a family of foundation language models with 7B to 65B parameters.
    translation:
      zh: 我们推出 LLaMA，这是一组参数量从 70 亿到 650 亿的基础语言模型。

  - id: llama-borrowed
    arxiv: 2302.13971v1
    quote: We leverage various improvements that were subsequently proposed, and used in different models such as PaLM.
    statement:
      zh: LLaMA 采用了多项已在其他模型中用过的改进。
      en: LLaMA adopts several improvements that other models had already used.
    translation:
      zh: 我们利用了后来提出、并已用于 PaLM 等不同模型的多项改进。
